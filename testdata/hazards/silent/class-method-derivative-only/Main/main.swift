import _Differentiation

class Curve {
  func evaluateCurve(_ x: Double) -> Double { x * x }

  @derivative(of: evaluateCurve)  //~ note: a pullback is registered here with respect to 'x'
  final func differentiateCurve(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
    (x * x, { 2 * x * $0 })
  }
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeResult(_ x: Double) -> Double {
  return Curve().evaluateCurve(x)  //~ warning[overridable-derivative-only]: 'evaluateCurve(_:)' can be overridden and has only a '@derivative', so this call crashes swiftc or the program; make it 'final', or add '@differentiable'
}

// Correct gradient: 6.0. Swift 6.3.1 compiles and crashes at run time with -Onone, and passes -emit-sil and crashes later in compilation with -O.
print(gradient(at: 3, of: computeResult))
