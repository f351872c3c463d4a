// A wrapped property with no annotation has the type of the wrapper's `wrappedValue`.
import _Differentiation

@propertyWrapper struct Radians { var wrappedValue: Double = 0 }
@propertyWrapper struct Label { var wrappedValue = "" }
@propertyWrapper struct Zeroed<Value: AdditiveArithmetic> { var wrappedValue: Value = .zero }
@propertyWrapper struct Logged<Value> { var wrappedValue: Value }
@propertyWrapper struct Single { var wrappedValue: Float }
@propertyWrapper struct Clamped {
  var wrappedValue: Float
  init(limit: Int) { wrappedValue = 0 }
}

struct Joint: Differentiable {
  @Radians var angle
  @Label var name  //~ warning[property-not-differentiable]: 'name' is excluded from 'TangentVector', because 'String' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
  @Zeroed<Float> var offset
  @Logged var rate = 1.0
  @Logged<Float> var decay = 1
  @Single var gain = 1
  @Logged @Single var bias = 1
  @Clamped(limit: 3) var level

  @derivative(of: angle)  //~ error[pullback-type-mismatch]: the pullback must have type '(Double) -> TangentVector': its parameter is the tangent of the result, which is 'Double', not 'Float'  //~ fix[unsafe]: Write '(Double) -> TangentVector'
  func vjpAngle() -> (value: Double, pullback: (Float) -> TangentVector) { fatalError() }  //~ note: the pullback's type is written here
  @derivative(of: offset)
  func vjpOffset() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
  @derivative(of: rate)
  func vjpRate() -> (value: Double, pullback: (Double) -> TangentVector) { fatalError() }
  @derivative(of: decay)
  func vjpDecay() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
  @derivative(of: gain)
  func vjpGain() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
  @derivative(of: bias)
  func vjpBias() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
  @derivative(of: level)
  func vjpLevel() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
}
