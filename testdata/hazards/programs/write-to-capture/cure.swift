// The corrected form.
// swiftc 6.3 -Onone: prints 3.0

import _Differentiation

@differentiable(reverse)
func total(_ x: Double) -> Double {
  var sum = 0.0
  for weight in [1.0, 2.0] { sum += weight * x }
  return sum
}

print(gradient(at: 3, of: total))
