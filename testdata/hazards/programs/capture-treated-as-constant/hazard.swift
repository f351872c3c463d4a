// The right output is 2.0
// swiftc 6.3 -Onone: prints 0.0

import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func double(_ x: Double) -> Double {
  let scale = { (factor: Double) in factor * x }  //~ note: it is captured here
  return scale(2)  //~ warning[capture-treated-as-constant]: the derivative of this call takes the captured 'x' for a constant, so the gradient is wrong; pass it as an argument
}

print(gradient(at: 3, of: double))
