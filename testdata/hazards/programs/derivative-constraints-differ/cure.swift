// Both attributes have the same constraints.
// swiftc 6.0 6.3 -Onone: prints 2.0
// swiftc 6.0 6.3 -O -wmo: prints 2.0

import _Differentiation

@differentiable(reverse where T: FloatingPoint)
func relay<T: Differentiable>(_ x: T) -> T { x }

@derivative(of: relay)
func vjpRelay<T: Differentiable & FloatingPoint>(_ x: T)
  -> (value: T, pullback: (T.TangentVector) -> T.TangentVector)
{
  (x, { $0 + $0 })
}

print(gradient(at: 2.0) { relay($0) })
