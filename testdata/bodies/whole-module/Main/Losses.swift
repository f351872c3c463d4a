import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeFirstLoss(_ x: Double) -> Double { penalize(scale(x)) }  //~ note: this call needs the derivative of 'penalize(_:)'

@differentiable(reverse)
func computeSecondLoss(_ x: Double) -> Double { penalize(x) + 1 }

// options: --compilation-mode whole-module
