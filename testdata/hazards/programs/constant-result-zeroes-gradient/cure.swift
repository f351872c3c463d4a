// The corrected form.
// swiftc 6.3 -Onone: prints 12.0

import _Differentiation

func measure(_ x: Double) -> (area: Double, density: Double) {
  let result = (area: x * x, density: 2.0)
  return result
}

@differentiable(reverse)
func mass(_ x: Double) -> Double {
  let (area, density) = measure(x)
  return area * density
}

print(gradient(at: 3, of: mass))
