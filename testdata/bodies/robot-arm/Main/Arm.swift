import Foundation
import _Differentiation

struct JointLimits {
  var lower: Double
  var upper: Double
}

struct RunningEffort {
  var total = 0.0
  mutating func addSample(_ sample: Double) { total += sample }
}

struct Joint: Differentiable {
  var angle: Double
  var velocity: Double
  @noDerivative var limits: JointLimits
  @noDerivative var stepCount = 0
  @noDerivative var peakTorque = 0.0

  @differentiable(reverse)
  mutating func applyTorque(_ torque: Double) {
    velocity += 0.01 * torque
    angle += 0.01 * velocity
    stepCount += 1
    peakTorque = max(peakTorque, abs(torque))
  }

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  mutating func reflectAtLimit() {  //~ note: the derivative is with respect to 'self'
    if angle > limits.upper {
      angle = limits.upper
      velocity.negate()  //~ error[callee-not-differentiable]: cannot differentiate 'Double.negate()' with respect to 'velocity': it has no such derivative, and its body is in module 'Swift'
    }
  }
}

struct Link: Differentiable {
  var length: Double
  var mass: Double
  var offset: Float
  var toolCount: Int
  var twist: Double
  var travel: JointLimits

  struct TangentVector: Differentiable, AdditiveArithmetic {  //~ note: this is the tangent type  //~ note: this is the tangent type  //~ note: this is the tangent type  //~ note: this is the tangent type
    var length: Double
    var offset: Double
    var twist: Double { 0 }
  }

  mutating func move(by direction: TangentVector) {
    length += direction.length
    offset += Float(direction.offset)
  }
}

func solveReach(_ target: Double) -> (angle: Double, iterationCount: Int) {
  (acos(target / 2), 1)
}

func integrateJerk(_ jerk: Double, callCount: inout Int) -> Double {
  callCount += 1
  return 0.01 * jerk
}

func accumulateTorque(_ total: inout Double, _ torque: Double) {
  total += torque * torque
}

@differentiable(reverse)
func computeReach(link: Link, joint: Joint) -> Double {
  link.length * cos(joint.angle)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeGravityTorque(link: Link, joint: Joint) -> Double {  //~ note: the derivative is with respect to 'link'
  4.9 * link.mass * link.length * cos(joint.angle)  //~ error[tangent-member-missing]: cannot differentiate the property 'mass': 'Link.TangentVector' has no stored property 'mass: Double'; add one, or mark 'mass' '@noDerivative'
}

@differentiable(reverse, wrt: joint)
func computeHoldingTorque(link: Link, joint: Joint) -> Double {
  4.9 * (link.mass + Double(link.toolCount)) * link.length * cos(joint.angle)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeToolOffset(link: Link) -> Float {  //~ note: the derivative is with respect to 'link'
  2 * link.offset  //~ error[tangent-member-wrong-type]: cannot differentiate the property 'offset': 'Link.TangentVector.offset' must have the type 'Float'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeTwistPerLength(link: Link) -> Double {  //~ note: the derivative is with respect to 'link'
  link.twist / link.length  //~ error[tangent-member-not-stored]: cannot differentiate the property 'twist': 'Link.TangentVector.twist' must be a stored property
}

@differentiable(reverse)
func computeRetractedLength(link: Link) -> Double {
  link.travel.lower > 0 ? 0.5 * link.length : link.length
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeExtendedLength(link: Link) -> Double {  //~ note: the derivative is with respect to 'link'
  link.length + link.travel.upper  //~ error[active-property-without-tangent]: cannot differentiate the property 'travel': its type 'JointLimits' is not differentiable; make it so, or mark 'travel' '@noDerivative'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeSafeSpan(center: Double, margin: Double) -> Double {  //~ note: the derivative is with respect to 'center'
  let limits = JointLimits(lower: center - margin, upper: center + margin)  //~ error[non-differentiable-result]: cannot differentiate 'JointLimits.init(lower: Double, upper: Double)' with respect to 'center - margin': the result is used, and its type 'JointLimits' is not differentiable  //~ fix[display-only]: Wrap it in 'withoutDerivative(at:)', which discards its gradient
  return limits.upper - limits.lower
}

@differentiable(reverse)
func computeSoftSpan(center: Double, margin: Double) -> Double {
  let limits = (lower: center - margin, upper: center + margin)
  return limits.upper - limits.lower
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeElbowAngle(target: Double) -> Double {  //~ note: the derivative is with respect to 'target'
  let solution = solveReach(target)  //~ error[non-differentiable-result]: cannot differentiate 'solveReach(Double) -> (angle: Double, iterationCount: Int)' with respect to 'target': the result is used, and its type 'Int' is not differentiable
  return 2 * solution.angle
}

@differentiable(reverse)
func computeShoulderAngle(target: Double) -> Double {
  let (angle, _) = solveReach(target)
  return .pi / 2 - angle
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeMeanEffort(first: Double, second: Double) -> Double {  //~ note: the derivative is with respect to 'first'
  var effort = RunningEffort()
  effort.addSample(first * second)  //~ error[non-differentiable-argument]: cannot differentiate 'RunningEffort.addSample(Double)': the active argument 'effort' has the non-differentiable type 'RunningEffort'  //~ note: 'effort' is derived from 'first'
  return effort.total / 2
}

@differentiable(reverse)
func computeTotalEffort(first: Double, second: Double) -> Double {
  var effort = 0.0
  accumulateTorque(&effort, first)
  accumulateTorque(&effort, second)
  return effort
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeAcceleration(jerk: Double) -> Double {  //~ note: the derivative is with respect to 'jerk'
  var callCount = 0  //~ note: 'callCount' is derived from 'jerk'
  return integrateJerk(jerk, callCount: &callCount)  //~ error[non-differentiable-argument]: cannot differentiate 'integrateJerk(Double, callCount: inout Int) -> Double': the active argument 'callCount' has the non-differentiable type 'Int'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeMirroredAngle(left: Double, right: Double) -> Double {  //~ note: the derivative is with respect to 'left'
  var first = left  //~ note: 'first' is derived from 'left'
  var second = right
  if first > second { swap(&first, &second) }  //~ error[callee-not-differentiable]: cannot differentiate 'swap(inout T, inout T)' with respect to 'first' and 'second': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'swap(_:_:)'
  return second - 2 * first
}

@differentiable(reverse)
func computeOrderedAngle(left: Double, right: Double) -> Double {
  var first = left
  var second = right
  if first > second { (first, second) = (second, first) }
  return second - 2 * first
}
