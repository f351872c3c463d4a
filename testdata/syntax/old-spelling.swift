import _Differentiation

@differentiable  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
func bare(_ x: Float) -> Float { x }

@differentiable(wrt: x)  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
func withClause(_ x: Float, _ y: Float) -> Float { x * y }

@differentiable(reverse, withRespectTo: y)  //~ error[with-respect-to-label]: the label 'withRespectTo:' is spelled 'wrt:'  //~ fix[safe]: Write 'wrt:'
func longLabel(_ x: Float, _ y: Float) -> Float { x * y }

func apply(_ f: @differentiable (Float) -> Float, _ g: @differentiable (Float) -> Float) {}  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
