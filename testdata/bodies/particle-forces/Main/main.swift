import Foundation
import _Differentiation

typealias Vector = SIMD3<Double>

struct OverlapError: Error {}

var accumulatedEnergy = 0.0
var lastEnergy = 0.0
var couplingStrength = 2.5

@differentiable(reverse)
func computeKineticEnergy(velocity: Vector, mass: Double) -> Double {
  0.5 * mass * (velocity * velocity).sum()
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func advancePosition(_ position: Vector, velocity: Vector) -> Vector {  //~ note: the derivative is with respect to 'position'
  position + velocity * 0.01  //~ error[requirement-not-differentiable]: cannot differentiate 'AdditiveArithmetic.+(Self, Self) -> Self' with respect to 'position' and 'velocity * 0.01': it is a protocol requirement with no '@differentiable' attribute
}

@differentiable(reverse)
func shiftPosition(_ position: Vector, offset: Double) -> Vector {
  position * 0.5 + offset
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computePotentialEnergy(position: Vector, mass: Double) -> Double {  //~ note: the derivative is with respect to 'position'
  9.81 * mass * position.z  //~ error[callee-not-differentiable]: cannot differentiate 'SIMD3.z' with respect to 'position': it has no such derivative, and its body is in module 'Swift'
}

@differentiable(reverse)
func computeWallEnergy(position: Vector) -> Double {
  couplingStrength / pow(position[0], 12)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func makeLaunchVelocity(speed: Double) -> Vector {  //~ note: the derivative is with respect to 'speed'
  Vector(speed, 0, 0)  //~ error[callee-not-differentiable]: cannot differentiate 'SIMD3.init(Scalar, Scalar, Scalar)' with respect to 'speed': it has no such derivative, and its body is in module 'Swift'
}

@differentiable(reverse)
func makeDriftVelocity(speed: Double) -> Vector {
  var velocity = Vector(0, 0, -1)
  velocity[0] = speed
  return velocity
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func dampVelocity(_ velocity: Vector, factor: Double) -> Vector {  //~ note: the derivative is with respect to 'velocity'
  var result = velocity  //~ note: 'result' is derived from 'velocity'
  result *= factor  //~ error[callee-not-differentiable]: cannot differentiate 'SIMD.*=(inout Self, Self.Scalar)' with respect to 'result' and 'factor': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for '*=(_:_:)'
  return result
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func accumulateSpringEnergy(stretch: Double) -> Double {  //~ note: the derivative is with respect to 'stretch'
  accumulatedEnergy += 0.5 * couplingStrength * stretch * stretch  //~ error[global-write]: the derivative passes through this write to the global variable 'accumulatedEnergy'; use a local variable
  return accumulatedEnergy
}

@differentiable(reverse)
func recordSpringEnergy(stretch: Double) -> Double {
  let energy = 0.5 * couplingStrength * stretch * stretch
  lastEnergy = energy
  return energy
}

@differentiable(reverse)
func computePairEnergy(distance: Double) throws -> Double {
  guard distance > 0 else { throw OverlapError() }
  defer { print("evaluated distance \(distance)") }
  return 4 * (pow(distance, -12) - pow(distance, -6))
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeCappedPairEnergy(distance: Double) throws -> Double {  //~ note: the derivative is with respect to 'distance'
  let energy = try computePairEnergy(distance: distance)  //~ note: 'energy' is derived from 'distance'
  return fmin(energy, 100)  //~ error[callee-not-differentiable]: cannot differentiate 'fmin(Double, Double) -> Double' with respect to 'energy': it has no such derivative, and its body is in module 'Glibc'  //~ fix[display-only]: Add a '@derivative' stub for 'fmin(_:_:)'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeThreeBodyEnergy(angle: Double) -> Double {
  preconditionFailure("computeThreeBodyEnergy is not implemented")
}  //~ error[body-never-returns]: cannot differentiate 'computeThreeBodyEnergy(angle:)': no path through it returns

let computeScreening = { (distance: Double) in exp(-distance) }

print(gradient(at: 1.5) { distance in computeScreening(distance) / distance })  //~ error[opaque-function-value]: cannot differentiate 'computeScreening' with respect to 'distance': it is a function value whose type is not '@differentiable'  //~ note: the derivative is with respect to 'distance'  //~ note: this conversion to a '@differentiable' function type requires the derivative
print(gradient(at: 1.5) { distance in computeScreening(2) / distance })
print(gradient(at: Vector(1, 2, 3)) { computeKineticEnergy(velocity: $0, mass: 2) })
