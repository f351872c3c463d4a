import _Differentiation

@differentiable(reverse)
public func square(_ x: Double) -> Double { x * x }

public func slope(of curve: @differentiable(reverse) (Double) -> Double = square) -> Double {
  gradient(at: 3, of: curve)
}
