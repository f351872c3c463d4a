import _Differentiation

func identity(_ x: __owned Float) -> Float { x }

@derivative(of: identity)  //~ error[differential-type-mismatch]: the differential must have type '(__owned Float) -> Float': each ownership specifier must be spelled as in the derivative's parameters  //~ fix[unsafe]: Write '(__owned Float) -> Float'
func jvpIdentity(_ x: __owned Float) -> (value: Float, differential: (consuming Float) -> Float) { fatalError() }
