import _Differentiation

struct Particle: Differentiable {
  var position: Double
  var velocity: Double

  @differentiable(reverse)
  mutating func drift(dt: Double) { fatalError() }

  @differentiable(reverse, wrt: impulse)  //~ error[no-result]: 'kick(impulse:)' has no result to differentiate: it returns nothing, and 'self', which it mutates, is not in 'wrt:'; add it there  //~ fix[unsafe]: Write 'wrt: (self, impulse)'
  mutating func kick(impulse: Double) { fatalError() }

  mutating func bounce(restitution: Double) -> Double { fatalError() }  //~ note: 'bounce(restitution:)' is the closest declaration

  @derivative(of: drift)
  mutating func vjpDrift(dt: Double) -> (value: Void, pullback: (inout TangentVector) -> Double) { fatalError() }

  @derivative(of: drift)
  mutating func jvpDrift(dt: Double) -> (value: (), differential: (inout TangentVector, Double) -> ()) { fatalError() }

  @derivative(of: bounce)
  mutating func vjpBounce(restitution: Double)
    -> (value: Double, pullback: (Double, inout TangentVector) -> Double) { fatalError() }

  @derivative(of: bounce, wrt: restitution)  //~ error[original-mismatch]: 'bounce(restitution:)' cannot be the original of 'jvpBounce': it mutates 'self', so 'jvpBounce' must be 'mutating'  //~ fix[unsafe]: Add 'mutating'
  func jvpBounce(restitution: Double) -> (value: Double, differential: (Double) -> Double) { fatalError() }
}

@differentiable(reverse)
func collide(_ a: inout Particle, _ b: inout Particle, stiffness: Double) { fatalError() }

@differentiable(reverse)  //~ error[no-result]: 'tally(_:into:)' has no result to differentiate: it returns nothing, and although it mutates 'count', 'Int' does not conform to 'Differentiable'
func tally(_ energy: Double, into count: inout Int) { fatalError() }

@differentiable(reverse)
func polar(x: Double, y: Double) -> (radius: Double, angle: Double) { fatalError() }

@differentiable(reverse)  //~ error[result-not-differentiable]: the result of 'nearestCell(_:)' cannot be differentiated, because 'Int' does not conform to 'Differentiable'
func nearestCell(_ x: Double) -> (offset: Double, cell: Int) { fatalError() }

@differentiable(reverse)  //~ error[nothing-to-differentiate]: 'length(_:)' has no differentiable parameter: for 'point', a tuple is included only if 'wrt:' lists it
func length(_ point: (Double, Double)) -> Double { fatalError() }

@differentiable(reverse, wrt: point)
func heading(_ point: (Double, Double)) -> Double { fatalError() }

@derivative(of: collide)
func vjpCollide(_ a: inout Particle, _ b: inout Particle, stiffness: Double)
  -> (value: Void, pullback: (inout Particle.TangentVector, inout Particle.TangentVector) -> Double) { fatalError() }

@derivative(of: collide, wrt: a)
func vjpCollideFirst(_ a: inout Particle, _ b: inout Particle, stiffness: Double)
  -> (value: Void, pullback: (inout Particle.TangentVector) -> Void) { fatalError() }

@derivative(of: collide, wrt: (b, stiffness))  //~ error[pullback-type-mismatch]: the pullback must have type '(inout Particle.TangentVector) -> Double': it must return 1 value, for 'stiffness', but returns 2; 'b' is mutated, so its tangent is passed 'inout' and not returned  //~ fix[unsafe]: Write '(inout Particle.TangentVector) -> Double'
func vjpCollideSecond(_ a: inout Particle, _ b: inout Particle, stiffness: Double)
  -> (value: Void, pullback: (Particle.TangentVector) -> (Particle.TangentVector, Double)) { fatalError() }  //~ note: the pullback's type is written here

@derivative(of: polar)
func vjpPolar(x: Double, y: Double)
  -> (value: (Double, Double), pullback: (Double, Double) -> (Double, Double)) { fatalError() }

@derivative(of: polar, wrt: x)  //~ error[pullback-type-mismatch]: the pullback must have type '(Double, Double) -> Double': it must take 2 values, for each element of the result, but takes 1; they are separate parameters, not one tuple  //~ fix[unsafe]: Write '(Double, Double) -> Double'
func vjpPolarAbscissa(x: Double, y: Double)
  -> (value: (radius: Double, angle: Double), pullback: ((Double, Double)) -> Double) { fatalError() }  //~ note: the pullback's type is written here

@derivative(of: polar)
func jvpPolar(x: Double, y: Double)
  -> (value: (radius: Double, angle: Double), differential: (Double, Double) -> (Double, Double)) { fatalError() }

@derivative(of: polar, wrt: y)  //~ error[differential-type-mismatch]: the differential must have type '(Double) -> (Double, Double)': the tuple that it returns must have no labels  //~ fix[unsafe]: Write '(Double) -> (Double, Double)'
func jvpPolarOrdinate(x: Double, y: Double)
  -> (value: (radius: Double, angle: Double), differential: (Double) -> (radius: Double, angle: Double)) { fatalError() }  //~ note: the differential's type is written here

// options: --skip-bodies --class-parameters values
