// The pullback of a closure is called in the wrong convention when its tangent type is concrete.
// The right output is true
// swiftc 6.0 6.3 -Onone: prints false

import _Differentiation

func slope<Input: Differentiable>(
  of curve: @differentiable(reverse) (Input) -> Double, at point: Input  //~ warning[tangent-pinned]: differentiating 'curve' gives garbage or crashes in every build, because 'Input' is generic and its tangent is fixed to 'Double'; drop that requirement and use 'Input.TangentVector'
) -> Double where Input.TangentVector == Double {
  pullback(at: point, of: curve)(1)  //~ note: it is differentiated here
}

print(slope(of: { (t: Double) in t * t }, at: 3) == 6)
