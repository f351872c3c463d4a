import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeResult(_ x: Double) -> Double {
  let scaleValue: @differentiable(reverse) (Double) -> Double = { $0 * x }  //~ note: it is captured here
  return scaleValue(x)  //~ warning[capture-treated-as-constant]: the derivative of this call takes the captured 'x' for a constant, so the gradient is wrong; pass it as an argument
}

// Correct gradient: 6.0. Swift 6.3.1 prints 3.0.
print(gradient(at: 3, of: computeResult))
