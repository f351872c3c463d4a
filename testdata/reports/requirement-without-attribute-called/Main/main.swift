import _Differentiation

protocol Valve {
  func computeFlow(_ pressure: Double) -> Double  //~ note: 'Valve.computeFlow(Double) -> Double' is declared here
}

struct GateValve: Valve {
  @differentiable(reverse)
  func computeFlow(_ pressure: Double) -> Double { pressure * 2 }
}

@differentiable(reverse, wrt: pressure)  //~ note: this attribute requires the derivative
func computeVolume<Fitting: Valve>(_ valve: Fitting, _ pressure: Double) -> Double {  //~ note: the derivative is with respect to 'pressure'
  valve.computeFlow(pressure) * 10  //~ error[requirement-not-differentiable]: cannot differentiate 'Valve.computeFlow(Double) -> Double' with respect to 'pressure': it is a protocol requirement with no '@differentiable' attribute  //~ fix[display-only]: Add '@differentiable(reverse)' to 'computeFlow(_:)'
}

// Correct gradient: 20.0
print(gradient(at: 3.0) { computeVolume(GateValve(), $0) })
