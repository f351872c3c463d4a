import Foundation
import _Differentiation

typealias Field = @differentiable(reverse) (Double) -> Double

struct Oscillator: Differentiable {
  var stiffness: Double
  @noDerivative var forcing: (Double) -> Double
  @noDerivative var damping: Field

  @differentiable(reverse, wrt: (self, position))
  func computeDrivenAcceleration(position: Double, time: Double) -> Double {
    forcing(time) - stiffness * position
  }

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  func computeFeedbackAcceleration(position: Double) -> Double {  //~ note: the derivative is with respect to 'position'
    forcing(position) - stiffness * position  //~ error[opaque-function-value]: cannot differentiate 'forcing' with respect to 'position': it is a function value whose type is not '@differentiable'
  }

  @differentiable(reverse)
  func computeDampedAcceleration(position: Double, velocity: Double) -> Double {
    -damping(velocity) - stiffness * position
  }
}

@differentiable(reverse, wrt: state)  //~ note: this attribute requires the derivative
func stepEuler(state: Double, stepSize: Double, field: (Double) -> Double) -> Double {  //~ note: the derivative is with respect to 'state'
  state + stepSize * field(state)  //~ error[opaque-function-value]: cannot differentiate 'field' with respect to 'state': it is a function value whose type is not '@differentiable'
}

@differentiable(reverse, wrt: (state, stepSize))
func stepMidpoint(state: Double, stepSize: Double, field: Field) -> Double {
  let midpoint = state + 0.5 * stepSize * field(state)
  return state + stepSize * field(midpoint)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func simulateDecay(initial: Double, rate: Double) -> Double {  //~ note: the derivative is with respect to 'rate'
  var state = initial
  for _ in 0..<100 {
    state = stepMidpoint(state: state, stepSize: 0.01) { -rate * $0 }  //~ error[non-differentiable-argument]: cannot differentiate 'stepMidpoint(state: Double, stepSize: Double, field: @differentiable(reverse) (Double) -> Double) -> Double': this closure captures '{ -rate * $0 }', and a closure has no tangent
  }
  return state
}

@differentiable(reverse, wrt: initial)
func simulateGrowth(initial: Double, rate: Double) -> Double {
  var state = initial
  for _ in 0..<100 {
    state = stepMidpoint(state: state, stepSize: 0.01) { rate * $0 * (1 - $0) }
  }
  return state
}

@differentiable(reverse)
func stepHeun(state: Double, rate: Double) -> Double {
  func computeSlope(_ value: Double) -> Double { -rate * sin(value) }
  let predictor = state + 0.01 * computeSlope(state)
  return state + 0.005 * (computeSlope(state) + computeSlope(predictor))
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func stepRalston(state: Double) -> Double {  //~ note: the derivative is with respect to 'state'
  let computeSlope = { (value: Double) in -sin(value) }
  return state + 0.01 * computeSlope(state)  //~ error[opaque-function-value]: cannot differentiate 'computeSlope' with respect to 'state': it is a function value whose type is not '@differentiable'
}

@differentiable(reverse)
func stepTrapezoid(state: Double) -> Double {
  let computeSlope: Field = { value in -sin(value) }
  return state + 0.01 * computeSlope(state)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func advanceTwice(initial: Double) -> Double {  //~ note: the derivative is with respect to 'initial'
  var state = initial  //~ error[active-captured-variable]: the derivative passes through the variable 'state', which 'advanceState' captures; pass it as an 'inout' argument, or use a local variable  //~ note: 'state' is derived from 'initial'
  func advanceState() { state *= 0.99 }  //~ note: it is captured here
  advanceState()
  advanceState()
  return state
}

@differentiable(reverse)
func advanceAndCount(initial: Double) -> Double {
  var evaluationCount = 0
  func countEvaluation() { evaluationCount += 1 }
  var state = initial
  while state > 1e-3 {
    countEvaluation()
    state *= 0.5
  }
  return state / Double(evaluationCount + 1)
}

func computeFrictionSensitivity(at velocity: Double) -> Double {
  gradient(at: velocity) { speed in  //~ note: the derivative is with respect to 'speed'  //~ note: this conversion to a '@differentiable' function type requires the derivative
    0.3 * speed * speed.magnitude  //~ error[callee-not-differentiable]: cannot differentiate 'Double.magnitude' with respect to 'speed': it has no such derivative, and its body is in module 'Swift'
  }
}

func computeStepSensitivity(at stepSize: Double, tolerance: Double) -> Double {
  gradient(at: stepSize) { size in
    size * size / abs(tolerance)
  }
}

func computeWorkGradient(at displacement: Double) -> Double {
  var work = 0.0  //~ error[active-captured-variable]: the derivative passes through the variable 'work', which a closure captures; pass it as an 'inout' argument, or use a local variable
  return gradient(at: displacement) { distance in  //~ note: it is captured here  //~ note: the derivative is with respect to 'distance'  //~ note: this conversion to a '@differentiable' function type requires the derivative
    work += 4 * distance * distance  //~ note: 'work' is derived from 'distance'
    return work
  }
}

func computeEnergyGradient(at displacement: Double) -> (gradient: Double, energy: Double) {
  var lastEnergy = 0.0
  let slope = gradient(at: displacement) { distance in
    let energy = 4 * distance * distance
    lastEnergy = energy
    return energy
  }
  return (slope, lastEnergy)
}

func wrapPhase(_ phase: Double) -> Double {  //~ note: the derivative is with respect to 'phase'
  phase - 2 * .pi * Double(Int(phase / (2 * .pi)))  //~ error[non-differentiable-result]: cannot differentiate 'Int.init(Double)' with respect to 'phase / (2 * .pi)': the result is used, and its type 'Int' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
}

func computePhaseSensitivity(at phase: Double) -> Double {
  gradient(at: phase, of: wrapPhase)  //~ note: this conversion to a '@differentiable' function type requires the derivative
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func relaxState(initial: Double) -> Double {  //~ note: the derivative is with respect to 'initial'
  let tolerance = 1e-3 * abs(initial)  //~ error[callee-not-differentiable]: cannot differentiate 'abs(T) -> T' with respect to 'initial': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'abs(_:)'
  var state = initial
  var iterationCount = 0
  while iterationCount < 50 && state > tolerance {
    state *= 0.5
    iterationCount += 1
  }
  return state
}

@differentiable(reverse)
func settleState(initial: Double) -> Double {
  let tolerance = 1e-3 * abs(initial)
  var state = initial
  var iterationCount = 0
  while state > tolerance && iterationCount < 50 {
    state *= 0.5
    iterationCount += 1
  }
  return state
}
