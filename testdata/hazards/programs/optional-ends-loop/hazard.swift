// The right output is 6.0
// swiftc 6.3 -Onone: prints 0.0

import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func square(_ x: Double) -> Double {
  var pending: Double? = x
  var total = 0.0
  while let value = pending {  //~ warning[optional-ends-loop]: when the loop ends because 'pending' is nil, the gradient through its earlier values is lost; test for nil in the loop's condition, and unwrap with '!'
    total += value * value
    pending = nil
  }
  return total
}

print(gradient(at: 3, of: square))
