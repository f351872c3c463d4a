// Where the two rules for classes differ, both types are offered and neither is applied.

import _Differentiation

final class Tank: Differentiable {
  var level: Float = 0

  func scaled(by factor: Float) -> Float { level * factor }
  @derivative(of: scaled)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> (TangentVector, Float)': it must return 2 values, for 'self' and 'factor', but returns 1; 'self' is differentiable, so it comes first; with classes as results the type is '(Float, inout TangentVector) -> Float', which swiftc rejects  //~ fix[unsafe]: Write '(Float) -> (TangentVector, Float)' (classes as values; swiftc accepts it)  //~ fix[display-only]: Write '(Float, inout TangentVector) -> Float' (classes as results; swiftc rejects it)
  func neitherShape(by factor: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }  //~ note: the pullback's type is written here

  func shifted(by offset: Float) -> Float { level + offset }
  @derivative(of: shifted)
  func compilersShape(by offset: Float) -> (value: Float, pullback: (Float) -> (TangentVector, Float)) { fatalError() }
}

func gap(_ a: Tank, _ b: Tank) -> Float { a.level - b.level }
@derivative(of: gap)
func twoClasses(_ a: Tank, _ b: Tank) -> (value: Float, pullback: (Float) -> (Tank.TangentVector, Tank.TangentVector)) { fatalError() }

class Base {
  func apply(_ x: Float) -> Float { x }  //~ note: 'apply(_:)' is the closest declaration
  class func make(_ x: Float) -> Float { x }  //~ note: this is the original
  @derivative(of: make)  //~ error[static-mismatch]: 'make(_:)' is static, so 'notStatic' must be 'static'  //~ fix[unsafe]: Add 'static'
  func notStatic(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
}
class Derived: Base {
  @derivative(of: apply)  //~ error[original-mismatch]: 'apply(_:)' cannot be the original of 'ofInherited': it is a member of 'Base', so 'ofInherited' must be declared in an extension of 'Base'
  func ofInherited(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
}

func pour(_ a: Tank, _ b: Tank) {}
@derivative(of: pour)  //~ note[class-result-unsupported]: this is valid because a class counts as a result (here 'a' and 'b'), but swiftc rejects it  //~ note: to build with swiftc, make the type of 'a' a struct and pass it 'inout'; make the type of 'b' a struct and pass it 'inout'
func asResults(_ a: Tank, _ b: Tank) -> (value: Void, pullback: (inout Tank.TangentVector, inout Tank.TangentVector) -> Void) { fatalError() }
