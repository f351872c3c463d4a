// The right output is 6.0
// swiftc 6.3 -Onone: exits with -11

import _Differentiation

class Curve {
  func height(_ x: Double) -> Double { x * x }

  @derivative(of: height)  //~ note: a pullback is registered here with respect to 'x'
  final func vjpHeight(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
    (x * x, { 2 * x * $0 })
  }
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func evaluate(_ x: Double) -> Double { Curve().height(x) }  //~ warning[overridable-derivative-only]: 'height(_:)' can be overridden and has only a '@derivative', so this call crashes swiftc or the program; make it 'final', or add '@differentiable'

print(gradient(at: 3, of: evaluate))
