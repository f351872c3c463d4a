// The corrected form.
// swiftc 6.3 -Onone: prints 6.0

import _Differentiation

@differentiable(reverse)
func square(_ x: Double) -> Double {
  var product: Double? = x
  product = product! * x
  return product!
}

print(gradient(at: 3, of: square))
