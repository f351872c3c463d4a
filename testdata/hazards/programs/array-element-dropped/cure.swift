// The corrected form.
// swiftc 6.3 -Onone: prints 6.0

import _Differentiation

@differentiable(reverse)
func square(_ x: Double) -> Double {
  let first: Double? = x
  let unwrapped = first ?? 0
  let factors = [unwrapped, x]
  return factors[0] * factors[1]
}

print(gradient(at: 3, of: square))
