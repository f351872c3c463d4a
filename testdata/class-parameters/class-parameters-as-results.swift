// options: --class-parameters results
import _Differentiation

final class Tank: Differentiable {
  var level: Float = 0
  var doubled: Float {
    get { 2 * level }
    set { level = newValue / 2 }
  }

  func fill(to newLevel: Float) { level = newLevel }
  func pressure(depth: Float) -> Float { level * depth }

  @differentiable(reverse)  //~ note[class-result-unsupported]: this is valid because a class counts as a result (here 'self'), but swiftc rejects it
  func drain(by amount: Float) {}

  @derivative(of: fill, wrt: (self, newLevel))  //~ note[class-result-unsupported]: this is valid because a class counts as a result (here 'self'), but swiftc rejects it  //~ note: to build with swiftc, make the type of 'self' a struct and this member 'mutating'
  func vjpFill(to newLevel: Float) -> (value: (), pullback: (inout TangentVector) -> Float) { fatalError() }

  @derivative(of: doubled.set)  //~ note[class-result-unsupported]: this is valid because a class counts as a result (here 'self'), but swiftc rejects it  //~ note: to build with swiftc, make the type of 'self' a struct and this member 'mutating'
  func vjpSetDoubled(_ newValue: Float) -> (value: (), pullback: (inout TangentVector) -> Float) { fatalError() }

  @derivative(of: pressure)
  func vjpPressure(depth: Float) -> (value: Float, pullback: (Float) -> (TangentVector, Float)) { fatalError() }

  @derivative(of: pressure, wrt: self)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> TangentVector': its result is the tangent of 'self', which is 'TangentVector', not 'Float'; with classes as results the type is '(Float, inout TangentVector) -> Void', which swiftc rejects  //~ fix[unsafe]: Write '(Float) -> TangentVector' (classes as values; swiftc accepts it)  //~ fix[display-only]: Write '(Float, inout TangentVector) -> Void' (classes as results; swiftc rejects it)
  func vjpPressureOfTank(depth: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }  //~ note: the pullback's type is written here

  @derivative(of: pressure, wrt: depth)
  func vjpPressureOfDepth(depth: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
}

func read<T: Tank>(_ tank: T) -> Float { tank.level }

@derivative(of: read)  //~ note[class-result-unsupported]: this is valid because a class counts as a result (here 'tank'), but swiftc rejects it  //~ fix[display-only]: Write '(Float) -> T.TangentVector' (classes as values; swiftc accepts it)
func vjpRead<T: Tank>(_ tank: T) -> (value: Float, pullback: (Float, inout T.TangentVector) -> Void) { fatalError() }
