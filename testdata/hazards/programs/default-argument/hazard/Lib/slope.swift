import _Differentiation

public func slope(of curve: @differentiable(reverse) (Double) -> Double = { $0 * $0 }) -> Double {  //~ warning[default-argument]: clients cannot reach the derivative of a closure in a default argument, so building this module or a client fails; name a public global '@differentiable' function  //~ note: other modules can call this
  gradient(at: 3, of: curve)
}
