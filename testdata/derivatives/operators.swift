import _Differentiation

infix operator ** : MultiplicationPrecedence
infix operator <> : MultiplicationPrecedence
postfix operator ^*

struct Quaternion: Differentiable, AdditiveArithmetic {
  var w: Double
  var x: Double
  var y: Double
  var z: Double
}

extension Quaternion {
  static func * (lhs: Quaternion, rhs: Quaternion) -> Quaternion { fatalError() }  //~ note: '*(_:_:)' is the closest declaration  //~ note: '*(_:_:)' is the closest declaration
  static func * (lhs: Quaternion, rhs: Double) -> Quaternion { fatalError() }
  static func / (lhs: Quaternion, rhs: Double) -> Quaternion { fatalError() }  //~ note: this is the original
  static func *= (lhs: inout Quaternion, rhs: Quaternion) { fatalError() }
  static prefix func - (q: Quaternion) -> Quaternion { fatalError() }

  @differentiable(reverse)
  static postfix func ^* (q: Quaternion) -> Quaternion { q }

  @differentiable(reverse)  //~ error[result-not-differentiable]: the result of '<(_:_:)' cannot be differentiated, because 'Bool' does not conform to 'Differentiable'
  static func < (lhs: Quaternion, rhs: Quaternion) -> Bool { false }

  @differentiable(reverse, wrt: (self, rhs))  //~ error[wrt-self-without-instance]: '%(_:_:)' is static, so it has no 'self' parameter; remove 'self' from 'wrt:'  //~ fix[safe]: Write 'wrt: rhs'
  static func % (lhs: Quaternion, rhs: Double) -> Quaternion { lhs }

  @derivative(of: *)
  static func vjpProduct(lhs: Quaternion, rhs: Quaternion)
    -> (value: Quaternion, pullback: (Quaternion) -> (Quaternion, Quaternion)) { fatalError() }

  @derivative(of: *)
  static func vjpScale(lhs: Self, rhs: Double) -> (value: Self, pullback: (Self) -> (Self, Double)) { fatalError() }

  @derivative(of: *)  //~ error[original-mismatch]: '*(_:_:)' cannot be the original of 'vjpScale': its parameter 'lhs' is 'Quaternion', not 'Double'
  static func vjpScale(lhs: Double, rhs: Self) -> (value: Self, pullback: (Self) -> (Double, Self)) { fatalError() }

  @derivative(of: /)  //~ error[static-mismatch]: '/(_:_:)' is static, so 'vjpDivide' must be 'static'  //~ fix[unsafe]: Add 'static'
  func vjpDivide(lhs: Quaternion, rhs: Double)
    -> (value: Quaternion, pullback: (Quaternion) -> (Quaternion, Double)) { fatalError() }

  @derivative(of: Quaternion./, wrt: lhs)
  static func jvpDivide(lhs: Quaternion, rhs: Double)
    -> (value: Quaternion, differential: (TangentVector) -> TangentVector) { fatalError() }

  @derivative(of: *=)
  static func vjpMultiplyInPlace(lhs: inout Quaternion, rhs: Quaternion)
    -> (value: Void, pullback: (inout Quaternion) -> Quaternion) { fatalError() }

  @derivative(of: *=)  //~ error[differential-type-mismatch]: the differential must have type '(inout Quaternion, Quaternion) -> Void': it must return nothing, but returns 1  //~ fix[unsafe]: Write '(inout Quaternion, Quaternion) -> Void'
  static func jvpMultiplyInPlace(lhs: inout Quaternion, rhs: Quaternion)
    -> (value: Void, differential: (Quaternion, Quaternion) -> Quaternion) { fatalError() }  //~ note: the differential's type is written here

  @derivative(of: -)
  static func vjpNegate(_ q: Quaternion) -> (value: Quaternion, pullback: (Quaternion) -> Quaternion) { fatalError() }

  @derivative(of: ^*)
  static func vjpConjugate(_ q: Quaternion) -> (value: Quaternion, pullback: (Quaternion) -> Quaternion) { fatalError() }
}

func ** (base: Quaternion, exponent: Int) -> Quaternion { fatalError() }

@differentiable(reverse, wrt: (a, b))
func <> (a: Quaternion, b: Quaternion) -> Double { fatalError() }

@derivative(of: **)
func vjpPower(base: Quaternion, exponent: Int) -> (value: Quaternion, pullback: (Quaternion) -> Quaternion) { fatalError() }

@derivative(of: **, wrt: exponent)  //~ error[parameter-not-differentiable]: 'exponent' cannot be in 'wrt:', because 'Int' does not conform to 'Differentiable'
func jvpPower(base: Quaternion, exponent: Int) -> (value: Quaternion, differential: (Int) -> Quaternion) { fatalError() }

@derivative(of: <>)
func vjpDot(a: Quaternion, b: Quaternion) -> (value: Double, pullback: (Double) -> (Quaternion, Quaternion)) { fatalError() }

@derivative(of: *)  //~ error[original-mismatch]: '*(_:_:)' cannot be the original of 'jvpProduct': it is a member of 'Quaternion', so 'jvpProduct' must be declared in an extension of 'Quaternion'
func jvpProduct(lhs: Quaternion, rhs: Quaternion)
  -> (value: Quaternion, differential: (Quaternion, Quaternion) -> Quaternion) { fatalError() }

// options: --class-parameters values
