import Foundation
import _Differentiation

class Tire {
  var peakFriction = 1.1

  @differentiable(reverse)
  func computeLateralForce(slipAngle: Double, load: Double) -> Double {
    peakFriction * load * sin(1.3 * atan(10 * slipAngle))
  }

  @differentiable(reverse, wrt: slipRatio)  //~ note: this is the attribute that applies
  func computeTraction(slipRatio: Double, load: Double) -> Double {
    peakFriction * max(load, 0) * tanh(12 * slipRatio)
  }

  func computeRollingResistance(load: Double) -> Double { 0.012 * load }  //~ note: 'Tire.computeRollingResistance(load: Double) -> Double' is declared here

  final func computeContactArea(load: Double) -> Double { load / 220_000 }

  class func convertPressure(bar: Double) -> Double { bar * 100_000 }  //~ note: 'Tire.convertPressure(bar: Double) -> Double' is declared here

  static func convertSpeed(kilometersPerHour: Double) -> Double { kilometersPerHour / 3.6 }
}

extension Tire {
  func computeDeflection(load: Double) -> Double { load / 250_000 }
}

final class WinterTire: Tire {
  @differentiable(reverse)  //~ note: this attribute requires the derivative
  override func computeLateralForce(slipAngle: Double, load: Double) -> Double {  //~ note: the derivative is with respect to 'slipAngle'
    min(super.computeLateralForce(slipAngle: slipAngle, load: load), 4000)  //~ error[callee-not-differentiable]: cannot differentiate 'min(T, T) -> T' with respect to this value: it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'min(_:_:)'
  }

  override func computeRollingResistance(load: Double) -> Double { 0.015 * load }
}

class Chassis: Differentiable {
  @differentiable(reverse) var mass: Double = 1400
  var wheelbase: Double = 2.7  //~ note: 'Chassis.wheelbase' is declared here
  final var trackWidth: Double = 1.6
  @noDerivative let axleCount = 2
  @noDerivative var passengerCount = 1
}

final class Telemetry {
  var lastForce = 0.0
}

@differentiable(reverse)
func computeCorneringForce(tire: Tire, slipAngle: Double, load: Double) -> Double {
  2 * tire.computeLateralForce(slipAngle: slipAngle, load: load)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeCoastingForce(tire: Tire, load: Double) -> Double {  //~ note: the derivative is with respect to 'load'
  -4 * tire.computeRollingResistance(load: load)  //~ error[class-member-not-differentiable]: cannot differentiate 'Tire.computeRollingResistance(load: Double) -> Double' with respect to 'load': it can be overridden and has no '@differentiable' attribute; add one, or make it 'final'  //~ fix[display-only]: Add '@differentiable(reverse)' to 'computeRollingResistance(load:)'
}

@differentiable(reverse)
func computeWinterCoastingForce(tire: WinterTire, load: Double) -> Double {
  -4 * tire.computeRollingResistance(load: load)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeLaunchForce(tire: Tire, slipRatio: Double, load: Double) -> Double {  //~ note: the derivative is with respect to 'slipRatio'
  2 * tire.computeTraction(slipRatio: slipRatio, load: load)  //~ error[member-wrt-too-narrow]: cannot differentiate 'Tire.computeTraction(slipRatio: Double, load: Double) -> Double' with respect to 'slipRatio' and 'load': its attribute has 'wrt: slipRatio', and this use needs 'wrt: (slipRatio, load)'  //~ fix[display-only]: Add '@differentiable(reverse)' to 'computeTraction(slipRatio:load:)'
}

@differentiable(reverse)
func computeBrakingForce(tire: Tire, slipRatio: Double) -> Double {
  -4 * tire.computeTraction(slipRatio: slipRatio, load: 3500) - tire.computeRollingResistance(load: 3500)
}

@differentiable(reverse)
func computePatchVolume(tire: Tire, load: Double) -> Double {
  tire.computeContactArea(load: load) * tire.computeDeflection(load: load)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeAquaplaningMargin(pressure: Double, speed: Double) -> Double {  //~ note: the derivative is with respect to 'pressure'
  0.05 * sqrt(Tire.convertPressure(bar: pressure)) - Tire.convertSpeed(kilometersPerHour: speed)  //~ error[class-member-not-differentiable]: cannot differentiate 'Tire.convertPressure(bar: Double) -> Double' with respect to 'pressure': it can be overridden and has no '@differentiable' attribute; add one, or make it 'final'  //~ fix[display-only]: Add '@differentiable(reverse)' to 'convertPressure(bar:)'
}

@differentiable(reverse)
func computeAxleLoad(chassis: Chassis) -> Double {
  9.81 * chassis.mass / Double(chassis.axleCount)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computePitchTransfer(chassis: Chassis, acceleration: Double) -> Double {  //~ note: the derivative is with respect to 'chassis'
  chassis.mass * acceleration * 0.5 / chassis.wheelbase  //~ error[class-member-not-differentiable]: cannot differentiate 'Chassis.wheelbase' with respect to 'chassis': it can be overridden and has no '@differentiable' attribute; add one, or make it 'final'  //~ fix[display-only]: Add '@differentiable(reverse)' to 'wheelbase'
}

@differentiable(reverse)
func computeRollTransfer(chassis: Chassis, acceleration: Double) -> Double {
  chassis.mass * acceleration * 0.5 / chassis.trackWidth
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeLoadedMass(chassis: Chassis) -> Double {  //~ note: the derivative is with respect to 'chassis'
  chassis.mass + 75 * Double(chassis.passengerCount)  //~ error[non-differentiable-result]: cannot differentiate 'Chassis.passengerCount' with respect to 'chassis': the result is used, and its type 'Int' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
}

@differentiable(reverse)
func recordDownforce(speed: Double, telemetry: Telemetry) -> Double {
  let force = 1.2 * speed * speed
  telemetry.lastForce = force
  return force
}

@differentiable(reverse)  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative
func recordDrag(speed: Double) -> Double {  //~ note: the derivative is with respect to 'speed'  //~ note: the derivative is with respect to 'speed'
  let telemetry = Telemetry()  //~ error[non-differentiable-value]: the derivative passes through 'telemetry', whose type 'Telemetry' is not differentiable  //~ note: 'telemetry' is derived from 'speed'  //~ error[non-differentiable-value]: the derivative passes through 'Telemetry()', whose type 'Telemetry' is not differentiable
  telemetry.lastForce = 0.4 * speed * speed
  return telemetry.lastForce
}
