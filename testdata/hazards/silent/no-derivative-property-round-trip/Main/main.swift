import _Differentiation

struct Spring: Differentiable {
  var stiffness: Double
  @noDerivative var length: Double
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeResult(_ x: Double) -> Double {
  var spring = Spring(stiffness: 1, length: 0)
  spring.length = x  //~ warning[write-to-no-derivative]: a varying value is stored in 'length', which has no derivative, and read back, so the gradient is wrong; use a local variable, or store 'withoutDerivative(at:)' of it
  return spring.stiffness * spring.length  //~ note: the result depends on the value that is read here
}

// Correct gradient: 1.0. Swift 6.3.1 prints 0.0.
print(gradient(at: 3, of: computeResult))
