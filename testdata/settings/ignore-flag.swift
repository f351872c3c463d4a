// options: --ignore missing-reverse
import _Differentiation

@differentiable
func ignored(_ x: Float) -> Float { x }
