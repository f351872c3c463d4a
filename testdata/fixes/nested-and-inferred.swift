// Names that must be qualified, and associated types that must be written.

import _Differentiation

class Outer<Tag> {}
extension Outer {
  struct Inner: Differentiable, AdditiveArithmetic {
    var x: Float
    struct Leaf: Differentiable, AdditiveArithmetic {}
    func norm() -> Float { x }
  }
}
extension Outer.Inner {
  @derivative(of: norm)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> Outer<Tag>.Inner': its result is the tangent of 'self', which is 'Outer<Tag>.Inner', not 'Float'  //~ fix[unsafe]: Write '(Float) -> Outer<Tag>.Inner'
  func vjpNorm() -> (value: Float, pullback: (Float) -> Float) { fatalError() }  //~ note: the pullback's type is written here
}

public protocol Layer {
  associatedtype Mask
  @differentiable(reverse)
  func apply<Tag>(_ x: Float, mask: Mask, tag: Tag) -> Float  //~ note: this is the requirement
}
public struct Dense: Layer {  //~ error[witness-not-differentiable]: 'Dense' does not conform to 'Layer': 'apply(_:mask:tag:)' needs '@differentiable(reverse)', because a public member does not inherit it from the requirement  //~ fix[unsafe]: Add '@differentiable(reverse)'
  /// Keeps its comment.
  public func apply<Tag>(_ x: Float, mask: [Bool], tag: Tag) -> Float { x }  //~ note: this is the member
}
struct Flat: Layer { @differentiable(reverse) func apply<Tag>(_ x: Float, mask: Int, tag: Tag) -> Float { x } }  //~ error[witness-not-differentiable]: 'Flat' does not conform to 'Layer': swiftc does not infer 'Mask' from a generic '@differentiable' member; add 'typealias Mask = Int'  //~ note: this is the member  //~ fix[unsafe]: Add 'typealias Mask = Int'
