import _Differentiation

struct Rotation2: Differentiable {
  var cosine: Double
  var sine: Double
}

extension Rotation2 {
  @differentiable(reverse)
  init(angle: Double) { fatalError() }  //~ note: this is the original

  @differentiable(reverse)  //~ error[nothing-to-differentiate]: 'init(quarterTurns:)' has no differentiable parameter: for 'quarterTurns', 'Int' does not conform to 'Differentiable'
  init(quarterTurns: Int) { fatalError() }

  @differentiable(reverse)  //~ error[no-parameters]: 'init' has no parameters to differentiate with respect to
  init() { fatalError() }

  @differentiable(reverse, wrt: (x, y))
  init?(directionX x: Double, y: Double) { return nil }  //~ note: 'init(directionX:y:)' is the closest declaration

  @differentiable(reverse, wrt: (self, degrees))  //~ error[wrt-self-without-instance]: 'init(degrees:)' is an initializer, so it has no 'self' parameter; remove 'self' from 'wrt:'  //~ fix[safe]: Write 'wrt: degrees'
  init(degrees: Float) { fatalError() }

  @differentiable(reverse)
  static func between(_ a: Rotation2, _ b: Rotation2) -> Rotation2 { a }

  @differentiable(reverse)  //~ error[no-parameters]: 'identity' has no parameters to differentiate with respect to
  static var identity: Rotation2 { fatalError() }

  static func exponential(_ omega: Double) -> Rotation2 { fatalError() }
  func rotated(by angle: Double) -> Rotation2 { self }  //~ note: this is the original

  @derivative(of: init(angle:))
  static func vjpInit(angle: Double) -> (value: Rotation2, pullback: (TangentVector) -> Double) { fatalError() }

  @derivative(of: init(angle:))  //~ error[static-mismatch]: 'init(angle:)' is an initializer, so 'jvpInit' must be 'static'  //~ fix[unsafe]: Add 'static'
  func jvpInit(angle: Double) -> (value: Rotation2, differential: (Double) -> TangentVector) { fatalError() }

  @derivative(of: init(cosine:sine:))
  static func vjpInit(cosine: Double, sine: Double)
    -> (value: Self, pullback: (TangentVector) -> (Double, Double)) { fatalError() }

  @derivative(of: init(directionX:y:))
  static func vjpInit(directionX x: Double, y: Double)
    -> (value: Rotation2?, pullback: (Optional<Rotation2>.TangentVector) -> (Double, Double)) { fatalError() }

  @derivative(of: init(directionX:y:))  //~ error[original-mismatch]: 'init(directionX:y:)' cannot be the original of 'jvpInit': it returns 'Rotation2?', so 'value' must have that type, not 'Rotation2'
  static func jvpInit(directionX x: Double, y: Double)
    -> (value: Rotation2, differential: (Double, Double) -> TangentVector) { fatalError() }

  @derivative(of: Rotation2.init, wrt: degrees)
  static func vjpInit(degrees: Float) -> (value: Rotation2, pullback: (TangentVector) -> Float) { fatalError() }

  @derivative(of: exponential)
  static func vjpExponential(_ omega: Double) -> (value: Rotation2, pullback: (TangentVector) -> Double) { fatalError() }

  @derivative(of: Self.between, wrt: b)
  static func vjpBetween(_ a: Rotation2, _ b: Rotation2)
    -> (value: Rotation2, pullback: (TangentVector) -> TangentVector) { fatalError() }

  @derivative(of: rotated(by:), wrt: angle)  //~ error[static-mismatch]: 'rotated(by:)' is an instance member, so 'vjpRotated' must not be 'static'  //~ fix[unsafe]: Remove 'static'
  static func vjpRotated(by angle: Double) -> (value: Rotation2, pullback: (TangentVector) -> Double) { fatalError() }
}

enum Kinematics {
  static func reach(shoulder: Double, elbow: Double) -> Double { fatalError() }

  @derivative(of: reach)
  static func vjpReach(shoulder: Double, elbow: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) { fatalError() }
}

struct JointLimit {
  var low: Double
  var high: Double

  @differentiable(reverse)  //~ error[result-not-differentiable]: the result of 'init(symmetric:)' cannot be differentiated, because 'JointLimit' does not conform to 'Differentiable'
  init(symmetric span: Double) { fatalError() }
}

// options: --class-parameters values
