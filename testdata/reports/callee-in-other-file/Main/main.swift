import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeFuelCost(_ distance: Double) -> Double { 2 * computeFuelVolume(distance) }  //~ error[callee-not-differentiable]: cannot differentiate 'computeFuelVolume(Double) -> Double' with respect to 'distance': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ note: the derivative is with respect to 'distance'  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'computeFuelVolume(_:)'

// Correct gradient: 0.5
print(gradient(at: 100.0, of: computeFuelCost))
