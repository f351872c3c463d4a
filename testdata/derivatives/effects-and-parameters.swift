import _Differentiation

struct Divergence: Error {}

@differentiable(reverse)
func newtonStep(_ guess: Double) throws -> Double { guess }

@derivative(of: newtonStep)
func vjpNewtonStep(_ guess: Double) throws -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: newtonStep)  //~ error[differential-type-mismatch]: the differential must have type '(Double) -> Double': it must not throw, even if the original does  //~ fix[unsafe]: Write '(Double) -> Double'
func jvpNewtonStep(_ guess: Double) throws -> (value: Double, differential: (Double) throws -> Double) { fatalError() }  //~ note: the differential's type is written here

@differentiable(reverse, wrt: state)
func remoteStep(_ state: [Double], node: String) async -> [Double] { state }

@derivative(of: remoteStep)
func vjpRemoteStep(_ state: [Double], node: String) async
  -> (value: [Double], pullback: ([Double].TangentVector) -> [Double].TangentVector) { fatalError() }

@differentiable(reverse)  //~ error[result-not-differentiable]: the result of 'converged(_:)' cannot be differentiated, because 'Bool' does not conform to 'Differentiable'
func converged(_ error: Double) async throws -> Bool { true }

@differentiable(reverse, wrt: x)
func horner(_ x: Double, coefficients: Double...) -> Double { x }

@derivative(of: horner, wrt: x)
func vjpHorner(_ x: Double, coefficients: Double...) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@differentiable(reverse, wrt: strides)  //~ error[parameter-not-differentiable]: 'strides' cannot be in 'wrt:', because 'Int' does not conform to 'Differentiable'
func extent(scale: Double, strides: Int...) -> Double { scale }

@differentiable(reverse)
func guarded(_ x: Double, fallback: @autoclosure () -> Double) -> Double { x }  //~ note: 'guarded(_:fallback:)' is the closest declaration

@differentiable(reverse, wrt: (x, bound))  //~ error[parameter-not-differentiable]: 'bound' cannot be in 'wrt:', because '() -> Double' is a function  //~ fix[display-only]: Write 'wrt: x'
func limited(_ x: Double, bound: @autoclosure () -> Double) -> Double { x }

@derivative(of: guarded)
func vjpGuarded(_ x: Double, fallback: @autoclosure () -> Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: guarded)  //~ error[original-mismatch]: 'guarded(_:fallback:)' cannot be the original of 'jvpGuarded': its parameter 'fallback' is '() -> Double', not 'Double'
func jvpGuarded(_ x: Double, fallback: Double) -> (value: Double, differential: (Double) -> Double) { fatalError() }

@differentiable(reverse, wrt: (a, b))
func integrate(from a: Double, to b: Double, _ f: (Double) throws -> Double) rethrows -> Double { a }

@differentiable(reverse)  //~ error[opaque-result]: 'initialState(_:)' cannot be differentiated while it returns 'some Differentiable'; write the concrete type
func initialState(_ energy: Double) -> some Differentiable { energy }

@differentiable(reverse)
func norm(_ state: some Differentiable) -> Double { 0 }

@differentiable(reverse, wrt: state)  //~ error[parameter-not-differentiable]: 'state' cannot be in 'wrt:', because 'any Differentiable' is an existential, which does not itself conform to 'Differentiable'
func entropy(_ state: any Differentiable) -> Double { 0 }

@differentiable(reverse)
func erased(_ state: AnyDifferentiable, tolerance: Double = 1e-9) -> AnyDifferentiable { state }

// options: --class-parameters values
