// options: --class-parameters values
import _Differentiation

final class Tank: Differentiable {
  var level: Float = 0
  var doubled: Float {
    get { 2 * level }
    set { level = newValue / 2 }
  }

  func fill(to newLevel: Float) { level = newLevel }
  func pressure(depth: Float) -> Float { level * depth }

  @differentiable(reverse)  //~ error[no-result]: 'drain(by:)' has no result to differentiate: it returns nothing, and swiftc does not count the class reference 'self' as a result
  func drain(by amount: Float) {}

  @derivative(of: fill, wrt: (self, newLevel))  //~ error[no-result]: 'fill(to:)' has no result to differentiate: it returns nothing, and swiftc does not count the class reference 'self' as a result
  func vjpFill(to newLevel: Float) -> (value: (), pullback: (inout TangentVector) -> Float) { fatalError() }

  @derivative(of: doubled.set)  //~ error[class-setter-original]: swiftc accepts no derivative for a setter of a class; make 'Tank' a struct, or use a method that returns the new state
  func vjpSetDoubled(_ newValue: Float) -> (value: (), pullback: (inout TangentVector) -> Float) { fatalError() }

  @derivative(of: pressure)
  func vjpPressure(depth: Float) -> (value: Float, pullback: (Float) -> (TangentVector, Float)) { fatalError() }

  @derivative(of: pressure, wrt: self)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> TangentVector': its result is the tangent of 'self', which is 'TangentVector', not 'Float'; with classes as results the type is '(Float, inout TangentVector) -> Void', which swiftc rejects  //~ fix[unsafe]: Write '(Float) -> TangentVector' (classes as values; swiftc accepts it)  //~ fix[display-only]: Write '(Float, inout TangentVector) -> Void' (classes as results; swiftc rejects it)
  func vjpPressureOfTank(depth: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }  //~ note: the pullback's type is written here

  @derivative(of: pressure, wrt: depth)
  func vjpPressureOfDepth(depth: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
}

func read<T: Tank>(_ tank: T) -> Float { tank.level }

@derivative(of: read)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> T.TangentVector': it must take 1 value, for the result, but takes 2; with classes as results the type is '(Float, inout T.TangentVector) -> Void', which swiftc rejects  //~ fix[unsafe]: Write '(Float) -> T.TangentVector' (classes as values; swiftc accepts it)  //~ fix[display-only]: Write '(Float, inout T.TangentVector) -> Void' (classes as results; swiftc rejects it)
func vjpRead<T: Tank>(_ tank: T) -> (value: Float, pullback: (Float, inout T.TangentVector) -> Void) { fatalError() }  //~ note: the pullback's type is written here
