import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative
func computeFirstLoss(_ x: Double) -> Double { penalize(scale(x)) }  //~ error[callee-not-differentiable]: cannot differentiate 'penalize(Double) -> Double' with respect to 'scale(x)': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ note: the derivative is with respect to 'x'  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'penalize(_:)'  //~ error[callee-not-differentiable]: cannot differentiate 'scale(Double) -> Double' with respect to 'x': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ note: the derivative is with respect to 'x'  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'scale(_:)'

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeSecondLoss(_ x: Double) -> Double { penalize(x) + 1 }  //~ error[callee-not-differentiable]: cannot differentiate 'penalize(Double) -> Double' with respect to 'x': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ note: the derivative is with respect to 'x'  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'penalize(_:)'
