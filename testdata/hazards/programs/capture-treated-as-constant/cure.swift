// The corrected form.
// swiftc 6.3 -Onone: prints 2.0

import _Differentiation

@differentiable(reverse)
func double(_ x: Double) -> Double {
  func scale(_ factor: Double) -> Double { factor * x }
  return scale(2)
}

print(gradient(at: 3, of: double))
