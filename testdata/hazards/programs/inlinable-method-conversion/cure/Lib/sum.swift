import _Differentiation

@differentiable(reverse)
public func add(_ a: Double, _ b: Double) -> Double { a + b }

@inlinable
public func sum(_ values: [Double]) -> Double { values.differentiableReduce(0, add) }
