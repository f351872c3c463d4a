import _Differentiation

@inlinable
@differentiable(reverse)
public func relay<V: Differentiable>(_ value: V) -> V { value }  //~ note: this is the original
