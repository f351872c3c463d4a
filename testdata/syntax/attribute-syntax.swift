import _Differentiation

@differentiable(reverse, wrt: r)
func gaussian(_ r: Double, width: Double) -> Double { r }

@differentiable  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
func cubicSpline(_ r: Double) -> Double { r }

@differentiable(reverse, wrt: (r, width))
func wendland(_ r: Double, width: Double) -> Double { r }

@differentiable(_forward)  //~ error[forward-mode-unsupported]: Swift does not support '_forward' differentiability; write 'reverse'  //~ fix[unsafe]: Write 'reverse'
func spiky(_ r: Double) -> Double { r }

@differentiable(_linear)
func tent(_ r: Double) -> Double { r }

@differentiable(backward, wrt: r)  //~ error[unknown-differentiability-kind]: 'backward' is not a kind of differentiability; write 'reverse'  //~ fix[unsafe]: Write 'reverse'
func poly6(_ r: Double) -> Double { r }

@differentiable(withRespectTo: r)  //~ error[with-respect-to-label]: the label 'withRespectTo:' is spelled 'wrt:'  //~ fix[safe]: Write 'wrt:'  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
func viscosity(_ r: Double) -> Double { r }

@differentiable(reverse, r)  //~ error[malformed-attribute]: malformed '@differentiable': only 'wrt:' and then a 'where' clause may follow the kind
func quintic(_ r: Double) -> Double { r }

@differentiable(reverse, wrt: (r))
func lanczos(_ r: Double, lobes: Int) -> Double { r }

@differentiable(reverse, wrt: ())  //~ error[invalid-wrt-entry]: 'wrt:' takes a parameter's name, its index or 'self', or a list of them in parentheses
func box(_ r: Double) -> Double { r }

@differentiable(
  reverse,
  wrt: (0, 1)
)
func matern(_ r: Double, length: Double) -> Double { r }

@differentiable(reverse where T: Differentiable)
func dirac<T>(_ r: T) -> T { r }

@differentiable(reverse where)  //~ error[empty-where]: this 'where' has no requirement; add one or remove it  //~ fix[safe]: Remove the clause  //~ error[malformed-attribute]: malformed '@differentiable': its 'where' clause needs a type
func constant<T: Differentiable>(_ r: T) -> T { r }

@differentiable(reverse, wrt: `default`)
func fallback(`default`: Double) -> Double { 0 }

@derivative(of: gaussian(_:width:), wrt: r)
func vjpGaussian(_ r: Double, width: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: )  //~ error[missing-original-name]: 'of:' must be followed by the name of the original, such as 'f', 'f(_:)' or 'Type.f'
func vjpWendland(_ r: Double, width: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) { fatalError() }

@transpose(of: tent, wrt: 0)
func dualTent(_ seed: Double) -> Double { seed }

@transpose(of: tent, wrt: r)  //~ error[invalid-wrt-entry]: 'wrt:' takes a parameter's index or 'self' in '@transpose', or a list of them in parentheses
func adjointTent(_ seed: Double) -> Double { seed }

typealias Kernel = @differentiable(reverse) (Double) -> Double

@differentiable(reverse) @inline(__always) func epanechnikov(_ r: Double) -> Double { r }

// options: --class-parameters values
