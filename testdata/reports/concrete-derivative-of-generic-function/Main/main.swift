import _Differentiation

@usableFromInline
@derivative(of: min)  //~ error[original-mismatch]: 'min(_:_:)' cannot be the original of 'differentiateMinimum': it is generic over 'T', and a derivative must have the same generic parameters, not concrete types for them  //~ note: in Swift: 'min(_:_:)' is the closest declaration
func differentiateMinimum(_ supply: Float, _ demand: Float) -> (value: Float, pullback: (Float) -> (Float, Float)) {
  (min(supply, demand), { seed in supply <= demand ? (seed, 0) : (0, seed) })
}
