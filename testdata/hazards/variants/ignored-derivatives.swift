import _Differentiation

@differentiable(reverse)
func wider(_ a: Double, _ b: Double) -> Double { a + b }
@derivative(of: wider, wrt: a)
func vjpWider(_ a: Double, _ b: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

func narrowDifferential(_ a: Double, _ b: Double) -> Double { a + b }
@derivative(of: narrowDifferential, wrt: a)  //~ note: a differential is registered here with respect to 'a'
func jvpNarrow(_ a: Double, _ b: Double) -> (value: Double, differential: (Double) -> Double) { fatalError() }
@derivative(of: narrowDifferential)  //~ warning[derivative-shadowed]: when only 'a' varies, every build ignores this pullback and differentiates the body of 'narrowDifferential(_:_:)'; give both the same 'wrt:', or register a pullback for 'a' too
func vjpNarrow(_ a: Double, _ b: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) { fatalError() }

// Mending the pullback is all that this needs.
func mistyped(_ a: Double) -> Double { a }
@derivative(of: mistyped)
func jvpMistyped(_ a: Double) -> (value: Double, differential: (Double) -> Double) { fatalError() }
@derivative(of: mistyped)  //~ error[pullback-type-mismatch]: the pullback must have type '(Double) -> Double': its parameter is the tangent of the result, which is 'Double', not 'Float'  //~ fix[unsafe]: Write '(Double) -> Double'
func vjpMistyped(_ a: Double) -> (value: Double, pullback: (Float) -> Double) { fatalError() }  //~ note: the pullback's type is written here

@differentiable(reverse where T: Differentiable, T.TangentVector == T)
func respelled<T>(_ x: T) -> T { x }
@derivative(of: respelled)
func vjpRespelled<U: Differentiable & AdditiveArithmetic>(_ x: U) -> (value: U, pullback: (U) -> U) where U == U.TangentVector { fatalError() }

@differentiable(reverse where T: FloatingPoint)  //~ note: this attribute requests a derivative with respect to 'x'
func stricter<T: Differentiable>(_ x: T) -> T { x }
@derivative(of: stricter)  //~ warning[derivative-constraints-differ]: a '-wmo' build, and any call in this file, ignores this pullback and differentiates the body of 'stricter(_:)', because only its '@differentiable' attribute requires 'T: FloatingPoint'; give both the same constraints
func vjpStricter<T: Differentiable>(_ x: T) -> (value: T, pullback: (T.TangentVector) -> T.TangentVector) { fatalError() }

// The pullback comes first, so calls find it.
@derivative(of: later)
func vjpLater<T: Differentiable & FloatingPoint>(_ x: T) -> (value: T, pullback: (T.TangentVector) -> T.TangentVector) { fatalError() }
@differentiable(reverse)
func later<T: Differentiable>(_ x: T) -> T { x }

// order matters: calls take the witness that comes first.
