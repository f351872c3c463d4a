// A tangent that another module derives can be extended like any nested type.
import Lib
import _Differentiation

extension Point.TangentVector {
  @differentiable(reverse) func getCount() -> Int { 0 }  //~ error[result-not-differentiable]: the result of 'getCount' cannot be differentiated, because 'Int' does not conform to 'Differentiable'
  func getNorm() -> Double { x }
  @derivative(of: getNorm)
  func vjpNorm() -> (value: Double, pullback: (Double) -> Self) { fatalError() }
  func getSum() -> Double { x }
  @derivative(of: getSum)  //~ error[pullback-type-mismatch]: the pullback must have type '(Double) -> Point.TangentVector': its result is the tangent of 'self', which is 'Point.TangentVector', not 'Point'  //~ fix[unsafe]: Write '(Double) -> Point.TangentVector'
  func vjpSum() -> (value: Double, pullback: (Double) -> Point) { fatalError() }  //~ note: the pullback's type is written here
}

extension Line.TangentVector {
  @differentiable(reverse) func scale(_ factor: Scalar.TangentVector) -> Scalar { fatalError() }  //~ error[body-never-returns]: cannot differentiate 'scale(_:)': no path through it returns  //~ note: this attribute requires the derivative
}

extension Offset.TangentVector {
  @differentiable(reverse) func getOffset() -> Float { x }
}
