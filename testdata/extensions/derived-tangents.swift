// A derived or inferred associated type cannot be extended in the module that declares it.
import _Differentiation

struct Point: Differentiable { var x: Double }
struct Offset: Differentiable, AdditiveArithmetic { var x: Float }
typealias PointTangent = Point.TangentVector

extension Point.TangentVector {  //~ error[non-nominal-extension]: 'Point.TangentVector' cannot be extended: the type is derived or inferred in this module; declare it explicitly, or extend it from another module
  @differentiable(reverse) func getLength() -> Double { 0 }
  @differentiable(reverse) func getNorm() -> Double { 0 }
}
extension PointTangent {  //~ error[non-nominal-extension]: 'PointTangent' cannot be extended: the type is derived or inferred in this module; declare it explicitly, or extend it from another module
  @differentiable(reverse) func getSquare() -> Double { 0 }
}
extension Offset.TangentVector {  //~ error[non-nominal-extension]: 'Offset.TangentVector' cannot be extended: the type is derived or inferred in this module; declare it explicitly, or extend it from another module
  @differentiable(reverse) func getOffset() -> Float { 0 }
}
extension Point.Type {  //~ error[non-nominal-extension]: 'Point.Type' cannot be extended: only a struct, class, enum or protocol can be extended
  @differentiable(reverse) func scale(_ x: Float) -> Float { x }
}
