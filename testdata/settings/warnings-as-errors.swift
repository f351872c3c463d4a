// options: --warnings-as-errors
import _Differentiation

@differentiable  //~ error[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
func promoted(_ x: Float) -> Float { x }

// derivcheck:ignore missing-reverse
@differentiable
func ignored(_ x: Float) -> Float { x }
