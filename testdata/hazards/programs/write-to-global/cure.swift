// The corrected form.
// swiftc 6.3 -Onone: prints 6.0

import _Differentiation

enum Cache { static var value = 0.0 }

@differentiable(reverse)
func square(_ x: Double) -> Double {
  Cache.value = x
  return x * x
}

print(gradient(at: 3, of: square))
