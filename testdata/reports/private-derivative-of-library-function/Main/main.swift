import _Differentiation

@derivative(of: max)  //~ error[access-mismatch]: 'max(_:_:)' is public, so its derivative must be public or '@usableFromInline', not private  //~ note: in Swift: this is the original  //~ fix[unsafe]: Make it 'public'
private func differentiateMaximum<Value: Comparable & Differentiable>(_ first: Value, _ second: Value)
  -> (value: Value, pullback: (Value.TangentVector) -> (Value.TangentVector, Value.TangentVector))
{
  (max(first, second), { seed in first > second ? (seed, .zero) : (.zero, seed) })
}
