// The corrected form.
// swiftc 6.3 -Onone: prints 6.0

import _Differentiation

class Curve {
  final func height(_ x: Double) -> Double { x * x }

  @derivative(of: height)
  final func vjpHeight(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
    (x * x, { 2 * x * $0 })
  }
}

@differentiable(reverse)
func evaluate(_ x: Double) -> Double { Curve().height(x) }

print(gradient(at: 3, of: evaluate))
