import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative
func computePenalty(_ deviation: Double) -> Double { max(abs(deviation) - 1, 0) }  //~ error[callee-not-differentiable]: cannot differentiate 'max(T, T) -> T' with respect to 'abs(deviation) - 1': it has no such derivative, and its body is in module 'Swift'  //~ note: the derivative is with respect to 'deviation'  //~ fix[display-only]: Add a '@derivative' stub for 'max(_:_:)'  //~ error[callee-not-differentiable]: cannot differentiate 'abs(T) -> T' with respect to 'deviation': it has no such derivative, and its body is in module 'Swift'  //~ note: the derivative is with respect to 'deviation'  //~ fix[display-only]: Add a '@derivative' stub for 'abs(_:)'

// Correct gradient: -1.0
print(gradient(at: -3.0, of: computePenalty))
