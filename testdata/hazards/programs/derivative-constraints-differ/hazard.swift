// An attribute with other constraints gets a derivative of its own, made from the body.
// The right output is 2.0
// swiftc 6.0 6.3 -Onone: prints 1.0
// swiftc 6.0 6.3 -O -wmo: prints 1.0

import _Differentiation

@differentiable(reverse)  //~ note: this attribute requests a derivative with respect to 'x'
func relay<T: Differentiable>(_ x: T) -> T { x }

@derivative(of: relay)  //~ warning[derivative-constraints-differ]: a '-wmo' build, and any call in this file, ignores this pullback and differentiates the body of 'relay(_:)', because only the pullback requires 'T: FloatingPoint'; give both the same constraints
func vjpRelay<T: Differentiable & FloatingPoint>(_ x: T)
  -> (value: T, pullback: (T.TangentVector) -> T.TangentVector)
{
  (x, { $0 + $0 })
}

print(gradient(at: 2.0) { relay($0) })

// order matters: calls take the witness that comes first.
