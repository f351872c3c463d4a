// The right output is 6.0
// swiftc 6.3 -Onone: prints 1.0

import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func square(_ x: Double) -> Double {
  var product: Double? = x
  product! *= x  //~ warning[write-through-optional]: the derivative leaves out this write through an unwrapped optional in 'product', so the gradient is wrong; assign the whole optional, as in 'x = x! * k'
  return product!  //~ note: the result depends on the value that is read here
}

print(gradient(at: 3, of: square))
