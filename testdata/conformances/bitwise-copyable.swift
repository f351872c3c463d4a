// `BitwiseCopyable` is declared for the library's types, and is not inferred for the program's.
import _Differentiation

struct Explicit: BitwiseCopyable { var x: Int }
struct Implicit { var x: Int }
struct Tagged<Tag> {}
extension Tagged where Tag: BitwiseCopyable {
  func first(_ x: Float) -> Float { x }
  func second(_ x: Float) -> Float { x }
  func third(_ x: Float) -> Float { x }  //~ note: 'third(_:)' is the closest declaration
  func fourth(_ x: Float) -> Float { x }
}

extension Tagged where Tag == Float? {
  @derivative(of: first) func vjpFirst(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
}
extension Tagged where Tag == Explicit {
  @derivative(of: second) func vjpSecond(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
}
extension Tagged where Tag == [Float] {
  @derivative(of: third) func vjpThird(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }  //~ error[original-mismatch]: 'third(_:)' cannot be the original of 'vjpThird': it requires 'Tag: BitwiseCopyable', which 'vjpThird' must require too
}
extension Tagged where Tag == Implicit {
  @derivative(of: fourth) func vjpFourth(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }  //~ warning[unverified]: this attribute is unverified: derivcheck does not infer conformances to 'BitwiseCopyable'
}
