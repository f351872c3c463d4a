// Witnesses, overrides and stored properties.

import _Differentiation

public protocol Layer {
  associatedtype Input: Differentiable
  @differentiable(reverse, wrt: input)
  func apply(_ input: Input, scale: Float) -> Input
  @differentiable(reverse)  //~ warning[unmet-condition]: swiftc accepts this, but no derivative can flow through the result, because 'Self' does not conform to 'Differentiable'; the protocol must require 'Self: Differentiable'
  init(weight: Float)
}
public protocol Gain {
  @differentiable(reverse)
  func apply(_ x: Float) -> Float  //~ note: this is the requirement  //~ note: this is the requirement  //~ note: this is the requirement
  @differentiable(reverse, wrt: x)
  @differentiable(reverse, wrt: y)
  func mix(_ x: Float, _ y: Float) -> Float  //~ note: this is the requirement
}

public struct Unmarked: Gain {  //~ error[witness-not-differentiable]: 'Unmarked' does not conform to 'Gain': 'apply(_:)' needs '@differentiable(reverse)', because a public member does not inherit it from the requirement  //~ fix[unsafe]: Add the missing attributes
  /// The attribute goes below this comment.
  @inlinable public func apply(_ x: Float) -> Float { x }  //~ note: this is the member
  public func mix(_ a: Float, _ b: Float) -> Float { a }  //~ note: 'mix(_:_:)' needs '@differentiable(reverse, wrt: b)', because a public member does not inherit it from the requirement
}

struct Elsewhere { func apply(_ x: Float) -> Float { x } }  //~ note: this is the member
extension Elsewhere: Gain {  //~ error[witness-not-differentiable]: 'Elsewhere' does not conform to 'Gain': 'apply(_:)' needs '@differentiable(reverse)', because it is inherited only in the type or extension that declares the conformance  //~ fix[unsafe]: Add '@differentiable(reverse)'
  func mix(_ x: Float, _ y: Float) -> Float { x }
}

struct Box<Content> {}
extension Box: Gain where Content: Equatable {  //~ error[witness-not-differentiable]: 'Box' does not conform to 'Gain': 'apply(_:)' is differentiable only where 'Content: Hashable', which the conformance's conditions do not imply; drop that requirement, or make it a condition of the conformance
  @differentiable(reverse where Content: Hashable)
  func apply(_ x: Float) -> Float { x }  //~ note: this is the member
  func mix(_ x: Float, _ y: Float) -> Float { x }
}

class Base {
  @differentiable(reverse, wrt: x)
  func apply(_ x: Float, _ y: Float) -> Float { x }  //~ note: this is the inherited method
  @differentiable(reverse)
  func update(_ total: inout Float) {}  //~ note: this is the inherited method
  @differentiable(reverse where T: Differentiable)
  func relay<T>(_ x: T) -> T { x }  //~ note: this is the inherited method
}
class Derived: Base {
  override func apply(_ a: Float, _ b: Float) -> Float { a }  //~ error[override-not-differentiable]: 'apply(_:_:)' needs '@differentiable(reverse, wrt: a)' to match the method of that name in 'Base'; the attribute is not inherited  //~ fix[unsafe]: Add '@differentiable(reverse, wrt: a)'
  override func update(_ total: inout Float) {}  //~ error[override-not-differentiable]: 'update(_:)' needs '@differentiable(reverse)' to match the method of that name in 'Base'; the attribute is not inherited  //~ fix[unsafe]: Add '@differentiable(reverse)'
  override func relay<U>(_ x: U) -> U { x }  //~ error[override-not-differentiable]: 'relay(_:)' needs '@differentiable(reverse, wrt: x where U: Differentiable)' to match the method of that name in 'Base'; the attribute is not inherited  //~ fix[unsafe]: Add '@differentiable(reverse, wrt: x where U: Differentiable)'
}

struct Model<Extra>: Differentiable {
  var weight: Float
  var steps = 0  //~ warning[property-not-differentiable]: 'steps' is excluded from 'TangentVector', because 'Int' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
  let bias: Float  //~ warning[property-is-constant]: 'bias' is excluded from 'TangentVector', because 'move(by:)' cannot mutate a 'let'; make it a 'var' or mark it '@noDerivative'  //~ fix[display-only]: Add '@noDerivative'  //~ fix[display-only]: Make it a 'var'
  private(set) var name: String  //~ warning[property-not-differentiable]: 'name' is excluded from 'TangentVector', because 'String' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
  var activation: (Float) -> Float  //~ warning[property-not-differentiable]: 'activation' is excluded from 'TangentVector', because '(Float) -> Float' is a function; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
  var extra: Extra  //~ warning[property-not-differentiable]: 'extra' is excluded from 'TangentVector', because 'Extra' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
  var rate = 0.5, count = 1  //~ warning[property-not-differentiable]: 'count' is excluded from 'TangentVector', because 'Int' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended
}

enum Mode: Differentiable { case fast }  //~ error[incomplete-differentiable]: 'Mode' does not conform to 'Differentiable': only a struct or a class has its tangent derived, so declare 'TangentVector' and 'move(by:)'

struct Angle: Differentiable {  //~ error[incomplete-differentiable]: 'Angle' does not conform to 'Differentiable': it declares its own tangent, so it needs 'mutating func move(by offset: TangentVector)'
  var radians: Float
  typealias TangentVector = Float
}
struct OldMove: Differentiable {  //~ error[incomplete-differentiable]: 'OldMove' does not conform to 'Differentiable': the requirement 'move(along:)' is now called 'move(by:)'  //~ fix[unsafe]: Add a 'move(by:)' that calls 'move(along:)'
  var radians: Float
  typealias TangentVector = Float
  mutating func move(along direction: Float) { radians += direction }  //~ note: this is the method
}

typealias Power = @differentiable(reverse) (Float, Int) -> Float  //~ error[function-type-parameter]: a differentiable function type cannot take this parameter, because 'Int' does not conform to 'Differentiable'; mark it '@noDerivative'  //~ fix[display-only]: Add '@noDerivative'
typealias Count = @differentiable(reverse) (Int) -> Float  //~ error[function-type-parameter]: a differentiable function type cannot take this parameter, because 'Int' does not conform to 'Differentiable'
typealias Old = @differentiable (Float) -> Float  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
struct Holder<T> { var body: @differentiable(reverse) (T) -> T }  //~ error[function-type-parameter]: a differentiable function type cannot take this parameter, because 'T' does not conform to 'Differentiable'; require 'T: Differentiable'  //~ error[function-type-result]: a differentiable function type cannot have this result, because 'T' does not conform to 'Differentiable'; require 'T: Differentiable'
