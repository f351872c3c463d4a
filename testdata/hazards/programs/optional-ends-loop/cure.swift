// The corrected form.
// swiftc 6.3 -Onone: prints 6.0

import _Differentiation

@differentiable(reverse)
func square(_ x: Double) -> Double {
  var pending: Double? = x
  var total = 0.0
  while pending != nil {
    total += pending! * pending!
    pending = nil
  }
  return total
}

print(gradient(at: 3, of: square))
