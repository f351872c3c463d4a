// The right output is 2.0
// swiftc 6.3 -Onone: prints 0.0

import _Differentiation

struct Spring: Differentiable {
  var stiffness = 2.0
  @noDerivative var length = 0.0
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func force(_ x: Double) -> Double {
  var spring = Spring()
  spring.length = x  //~ warning[write-to-no-derivative]: a varying value is stored in 'length', which has no derivative, and read back, so the gradient is wrong; use a local variable, or store 'withoutDerivative(at:)' of it
  return spring.stiffness * spring.length  //~ note: the result depends on the value that is read here
}

print(gradient(at: 3, of: force))
