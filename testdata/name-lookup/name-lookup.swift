// Extensions of sugared types, qualifiers, and types that hide an associated type.
// options: --class-parameters values
import _Differentiation

extension [Float] {
  func total() -> Float { fatalError() }
  @derivative(of: total)
  func vjpTotal() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
}

struct Outer: Differentiable {
  typealias TangentVector = Float
  mutating func move(by offset: Float) {}

  struct Inner: Differentiable {
    var x: Float
    func size() -> Float { fatalError() }
    @derivative(of: size)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> Inner.TangentVector': its result is the tangent of 'self', which is 'Inner.TangentVector', not 'Float'  //~ fix[unsafe]: Write '(Float) -> Inner.TangentVector'
    func vjpSize() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }  //~ note: the pullback's type is written here
  }
}

extension AdditiveArithmetic where Self: Differentiable {
  func norm() -> Float { fatalError() }
  @derivative(of: Float.norm)
  func vjpNorm() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
}

struct Box<T> {
  static func scale(_ x: Float) -> Float { fatalError() }
}
@derivative(of: Box.scale)  //~ error[unknown-type]: 'Box' needs its generic arguments here; a derivative in an extension of that type needs no qualifier
func vjpScale(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

struct Table: Differentiable {
  subscript(at: Float...) -> Float { fatalError() }
  @derivative(of: subscript(_:), wrt: self)
  func vjpAt(at: [Float]) -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
}
