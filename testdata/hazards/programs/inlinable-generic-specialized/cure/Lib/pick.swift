import _Differentiation

@differentiable(reverse)
public func relay<V: Differentiable>(_ value: V) -> V { value }
