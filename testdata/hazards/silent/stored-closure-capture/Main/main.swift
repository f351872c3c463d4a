import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeResult(_ x: Double) -> Double {
  let scaleValue = { (factor: Double) in factor * x }  //~ note: it is captured here
  return scaleValue(2)  //~ warning[capture-treated-as-constant]: the derivative of this call takes the captured 'x' for a constant, so the gradient is wrong; pass it as an argument
}

// Correct gradient: 2.0. Swift 6.3.1 prints 0.0.
print(gradient(at: 3, of: computeResult))
