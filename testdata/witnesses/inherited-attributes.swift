// A member keeps an attribute that an earlier conformance gave it.
// options: --skip-bodies --class-parameters values
import _Differentiation

protocol Scored: Differentiable {
  @differentiable(reverse)
  func score(x: Float) -> Float  //~ note: this is the requirement
}
extension Scored {
  func score(x: Float) -> Float { fatalError() }  //~ note: this is the member
}
struct First: Scored {}  //~ error[witness-not-differentiable]: 'First' does not conform to 'Scored': 'score(x:)' needs '@differentiable(reverse)', because it is inherited only in the type or extension that declares the conformance  //~ fix[unsafe]: Add '@differentiable(reverse)'
struct Second: Scored {}

class Base: Scored {
  func score(x: Float) -> Float { fatalError() }  //~ note: this is the inherited method
}
class Derived: Base {
  override func score(x: Float) -> Float { fatalError() }  //~ error[override-not-differentiable]: 'score(x:)' needs '@differentiable(reverse)' to match the method of that name in 'Base'; the attribute is not inherited  //~ fix[unsafe]: Add '@differentiable(reverse)'
}

protocol Encoder {
  associatedtype Code: Differentiable
  @differentiable(reverse)
  func encode<Key: Hashable>(_ code: Code, key: Key) -> Float
}
struct Inferred: Encoder {  //~ error[witness-not-differentiable]: 'Inferred' does not conform to 'Encoder': swiftc does not infer 'Code' from a generic '@differentiable' member; add 'typealias Code = Float'  //~ fix[unsafe]: Add 'typealias Code = Float'
  @differentiable(reverse)
  func encode<Key: Hashable>(_ code: Float, key: Key) -> Float { fatalError() }  //~ note: this is the member
}
struct Declared: Encoder {
  typealias Code = Float
  @differentiable(reverse)
  func encode<Key: Hashable>(_ code: Float, key: Key) -> Float { fatalError() }
}

// A member that is tried while an associated type is inferred from another has it by the second try.
protocol Decoder {
  associatedtype Code: Differentiable
  func prepare(_ code: Code)
  @differentiable(reverse)
  func decode(_ code: Code) -> Float
}
struct Prepared: Decoder {
  func prepare(_ code: Float) {}
}
extension Prepared {
  func decode(_ code: Float) -> Float { fatalError() }
}

protocol Mover: Differentiable {
  @differentiable(reverse)
  func distance(_ offset: TangentVector) -> Float  //~ note: this is the requirement
}
struct Point: Mover {}  //~ error[witness-not-differentiable]: 'Point' does not conform to 'Mover': 'distance(_:)' needs '@differentiable(reverse)', because it is inherited only in the type or extension that declares the conformance  //~ fix[unsafe]: Add '@differentiable(reverse)'
extension Point {
  func distance(_ offset: TangentVector) -> Float { fatalError() }  //~ note: this is the member
}

// order matters: a witness inherits attributes when its conformance is checked.
