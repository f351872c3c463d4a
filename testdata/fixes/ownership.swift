// A differential repeats the very word with which each parameter is passed.

import _Differentiation

func sum(_ x: Float, _ y: Float) -> Float { x + y }
@derivative(of: sum)  //~ error[differential-type-mismatch]: the differential must have type '(__owned Float, __shared Float) -> Float': parameter 1 is the tangent of 'x', and must be passed as '__owned Float'  //~ fix[unsafe]: Write '(__owned Float, __shared Float) -> Float'
func older(_ x: __owned Float, _ y: __shared Float) -> (value: Float, differential: (Float, Float) -> Float) { fatalError() }  //~ note: the differential's type is written here

func product(_ x: Float, _ y: Float) -> Float { x * y }
@derivative(of: product)  //~ error[differential-type-mismatch]: the differential must have type '(consuming Float, borrowing Float) -> Float': parameter 1 is the tangent of 'x', and must be passed as 'consuming Float'  //~ fix[unsafe]: Write '(consuming Float, borrowing Float) -> Float'
func newer(_ x: consuming Float, _ y: borrowing Float) -> (value: Float, differential: (Float, Float) -> Float) { fatalError() }  //~ note: the differential's type is written here

struct Grid: Differentiable {
  var level: Float

  func norm() -> Float { level }
  @derivative(of: norm)  //~ error[differential-type-mismatch]: the differential must have type '(__owned TangentVector) -> Float': its parameter is the tangent of 'self', and must be passed as '__owned TangentVector'  //~ fix[unsafe]: Write '(__owned TangentVector) -> Float'
  __consuming func ofSelf() -> (value: Float, differential: (TangentVector) -> Float) { fatalError() }  //~ note: the differential's type is written here
}
