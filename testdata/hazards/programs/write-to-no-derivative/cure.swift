// The corrected form.
// swiftc 6.3 -Onone: prints 2.0

import _Differentiation

struct Spring: Differentiable {
  var stiffness = 2.0
  @noDerivative var length = 0.0
}

@differentiable(reverse)
func force(_ x: Double) -> Double {
  var spring = Spring()
  spring.length = x
  return spring.stiffness * x
}

print(gradient(at: 3, of: force))
