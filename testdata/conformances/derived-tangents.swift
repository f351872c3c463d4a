import _Differentiation

@propertyWrapper
struct Clamped<Value> {
  var wrappedValue: Value
}

@propertyWrapper
struct Calibrated<Value> {
  private let raw: Value
  init(wrappedValue: Value) { raw = wrappedValue }
  var wrappedValue: Value { raw }
}

struct Offset: Differentiable, AdditiveArithmetic {
  var dx: Double
  var dy: Double
}

struct RigidBody: Differentiable {
  var position: Offset
  var spin = 0.0
  let mass: Double  //~ warning[property-is-constant]: 'mass' is excluded from 'TangentVector', because 'move(by:)' cannot mutate a 'let'; make it a 'var' or mark it '@noDerivative'  //~ fix[display-only]: Add '@noDerivative'  //~ fix[display-only]: Make it a 'var'
  var identifier = 0  //~ warning[property-not-differentiable]: 'identifier' is excluded from 'TangentVector', because 'Int' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
  @noDerivative var isSleeping = false
  @Clamped var friction: Double
  @Calibrated var drag: Double  //~ warning[wrapper-is-read-only]: 'drag' is excluded from 'TangentVector', because its wrapper's 'wrappedValue' cannot be set; give that a setter or mark the property '@noDerivative'  //~ fix[display-only]: Add '@noDerivative'
  static let gravity = 9.81
  var momentum: Double { mass * spin }
}

struct Spring: Differentiable, AdditiveArithmetic {
  var stiffness: Double
  @noDerivative var segments: Int
}

enum Contact: Differentiable {  //~ error[incomplete-differentiable]: 'Contact' does not conform to 'Differentiable': only a struct or a class has its tangent derived, so declare 'TangentVector' and 'move(by:)'
  case resting(Double)
  case sliding(Double)
}

struct Hinge: Differentiable {  //~ error[incomplete-differentiable]: 'Hinge' does not conform to 'Differentiable': it declares its own tangent, so it needs 'mutating func move(by offset: TangentVector)'
  var angle: Double
  typealias TangentVector = Double
}

struct Slider: Differentiable {
  var travel: Double
  @noDerivative let axis: Int
  typealias TangentVector = Double
  mutating func move(by offset: Double) { travel += offset }
}

func stretch(_ offset: Offset) -> Double { fatalError() }
func potential(_ spring: Spring) -> Double { fatalError() }
func kinetic(_ body: RigidBody) -> Double { fatalError() }
func stroke(_ slider: Slider) -> Double { fatalError() }

@derivative(of: stretch)
func vjpStretch(_ offset: Offset) -> (value: Double, pullback: (Double) -> Offset) { fatalError() }

@derivative(of: potential)  //~ error[pullback-type-mismatch]: the pullback must have type '(Double) -> Spring.TangentVector': its result is the tangent of 'spring', which is 'Spring.TangentVector', not 'Spring'; that type is not its own tangent  //~ fix[unsafe]: Write '(Double) -> Spring.TangentVector'
func vjpPotential(_ spring: Spring) -> (value: Double, pullback: (Double) -> Spring) { fatalError() }  //~ note: the pullback's type is written here

@derivative(of: potential)
func jvpPotential(_ spring: Spring) -> (value: Double, differential: (Spring.TangentVector) -> Double) { fatalError() }

@derivative(of: kinetic)
func vjpKinetic(_ body: RigidBody)
  -> (value: Double, pullback: (Double) -> RigidBody.TangentVector.TangentVector) { fatalError() }

@derivative(of: kinetic)  //~ error[differential-type-mismatch]: the differential must have type '(RigidBody.TangentVector) -> Double': its parameter is the tangent of 'body', which is 'RigidBody.TangentVector', not 'RigidBody'; that type is not its own tangent  //~ fix[unsafe]: Write '(RigidBody.TangentVector) -> Double'
func jvpKinetic(_ body: RigidBody) -> (value: Double, differential: (RigidBody) -> Double) { fatalError() }  //~ note: the differential's type is written here

@derivative(of: stroke)
func vjpStroke(_ slider: Slider) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@differentiable(reverse)
func descend(_ gradient: RigidBody.TangentVector, rate: Double) -> RigidBody.TangentVector { gradient }

struct Scene: Differentiable {
  var bodies: [RigidBody]
  var anchor: Offset?
  @noDerivative var names: [String]
  var bounds: (Double, Double)  //~ warning[property-not-differentiable]: 'bounds' is excluded from 'TangentVector', because '(Double, Double)' is a tuple, which cannot conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
}

@differentiable(reverse, wrt: scene)
func totalEnergy(_ scene: Scene, frame: Int) -> Double { 0 }

// options: --class-parameters values
