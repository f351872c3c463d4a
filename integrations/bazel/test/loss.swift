import Invalid
import _Differentiation

@differentiable(reverse)
func loss(_ v: Vector) -> Float { v.x }
