import _Differentiation

@inlinable
@differentiable(reverse)
public func snap(_ x: Double) -> Double { x }

@inlinable
@derivative(of: snap)
public func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }
