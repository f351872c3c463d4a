// A narrower attribute gets a derivative of its own, made from the body.
// The right output is 100.0
// swiftc 6.0 6.3 -Onone: prints 1.0
// swiftc 6.0 6.3 -O -wmo: prints 1.0

import _Differentiation

@differentiable(reverse, wrt: x)  //~ note: this attribute requests a derivative with respect to 'x'
func snap(_ x: Double, _ step: Double) -> Double { x + step }

@derivative(of: snap)  //~ warning[derivative-shadowed]: when only 'x' varies, every build ignores this pullback and differentiates the body of 'snap(_:_:)'; give both the same 'wrt:', or register a pullback for 'x' too  //~ fix[display-only]: Write 'wrt: (x, step)' in the '@differentiable' attribute
func vjpSnap(_ x: Double, _ step: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) {
  (snap(x, step), { (100 * $0, 0) })
}

print(gradient(at: 2.0) { snap($0, 1) })
