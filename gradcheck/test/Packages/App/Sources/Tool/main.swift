import _Differentiation

@differentiable(reverse)
func square(_ x: Double) -> Double { x * x }

fatalError("top-level code ran")
