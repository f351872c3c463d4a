import _Differentiation

@inlinable
public func snap(_ x: Double) -> Double { x }

@inlinable
@derivative(of: snap)
public func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }

@inlinable
@differentiable(reverse)
public func twice(_ x: Double) -> Double { 2 * snap(x) }
