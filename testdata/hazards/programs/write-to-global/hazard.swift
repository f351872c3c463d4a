// The right output is 6.0
// swiftc 6.3 -Onone: prints 3.0

import _Differentiation

enum Cache { static var value = 0.0 }

@differentiable(reverse)  //~ note: this attribute requires the derivative
func square(_ x: Double) -> Double {
  Cache.value = x  //~ warning[write-to-global]: the derivative takes 'value' for a constant after this write, so the gradient is wrong; pass the value in a local variable or an argument
  return Cache.value * x  //~ note: the result depends on the value that is read here
}

print(gradient(at: 3, of: square))
