// An original and its derivative must agree on `@_alwaysEmitIntoClient`, or their witness has no
// definition to link against.
import _Differentiation

@_alwaysEmitIntoClient public func damp(_ x: Float) -> Float { x }  //~ note: this is the original

@derivative(of: damp)
public func vjpDamp(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { (x, { $0 }) }  //~ error[always-emit-mismatch]: 'damp(_:)' is '@_alwaysEmitIntoClient', so its derivative must be too  //~ fix[unsafe]: Add '@_alwaysEmitIntoClient'

@_alwaysEmitIntoClient
@derivative(of: damp)
public func jvpDamp(_ x: Float) -> (value: Float, differential: (Float) -> Float) { (x, { $0 }) }
