// The corrected form.
// swiftc 6.3 -Onone: prints 6.0

import _Differentiation

@differentiable(reverse)
func signedSquare(_ x: Double) -> Double {
  let magnitude = if x > 0 { x } else { -x }
  return magnitude * x
}

print(gradient(at: 3, of: signedSquare))
