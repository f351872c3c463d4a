import _Differentiation

@differentiable(reverse)  //~ note: this attribute requests a derivative with respect to 'x'
func snap(_ x: Double) -> Double { x }
