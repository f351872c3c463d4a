import _Differentiation

protocol Valve {
  func computeFlow(_ pressure: Double) -> Double  //~ note: 'computeFlow(_:)' is the closest declaration
}

extension Valve {
  @derivative(of: computeFlow, wrt: pressure)  //~ error[original-mismatch]: 'computeFlow(_:)' cannot be the original of 'differentiateFlow': it is a protocol requirement; give the derivative to a default in an extension of the protocol, or to each conforming type's own member
  func differentiateFlow(_ pressure: Double) -> (value: Double, pullback: (Double) -> Double) {
    (computeFlow(pressure), { seed in seed * 2 })
  }
}
