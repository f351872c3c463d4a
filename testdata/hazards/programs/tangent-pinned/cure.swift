// The tangent type stays generic.
// swiftc 6.0 6.3 -Onone: prints true

import _Differentiation

func slope<Input: Differentiable>(
  of curve: @differentiable(reverse) (Input) -> Double, at point: Input
) -> Input.TangentVector {
  pullback(at: point, of: curve)(1)
}

print(slope(of: { (t: Double) in t * t }, at: 3) == 6)
