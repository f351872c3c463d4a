import Foundation
import _Differentiation

enum FlowRegime { case laminar, turbulent }

let conductivityTable = [0.024, 0.026, 0.028, 0.031, 0.034]

func classifyFlow(reynolds: Double) -> FlowRegime {
  reynolds < 2300 ? .laminar : .turbulent
}

func selectExponent(for regime: FlowRegime) -> Double {
  regime == .laminar ? 0.5 : 0.8
}

func scaleFlux(_ flux: Double, isHeating: Bool) -> Double {
  isHeating ? 1.1 * flux : 0.9 * flux
}

@noDerivative
func findTableRow(temperature: Double) -> Int {
  min(max(Int(temperature / 25), 0), 3)
}

func countFins(length: Double) -> Int {
  Int(length / 0.004)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func interpolateConductivity(temperature: Double) -> Double {  //~ note: the derivative is with respect to 'temperature'
  let row = Int(temperature / 25)  //~ error[non-differentiable-result]: cannot differentiate 'Int.init(Double)' with respect to 'temperature / 25': the result is used, and its type 'Int' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
  let fraction = temperature / 25 - Double(row)
  return conductivityTable[row] + fraction * (conductivityTable[row + 1] - conductivityTable[row])
}

@differentiable(reverse)
func interpolateResistivity(temperature: Double) -> Double {
  let row = findTableRow(temperature: temperature)
  let fraction = temperature / 25 - Double(row)
  return 1 / (conductivityTable[row] + fraction * (conductivityTable[row + 1] - conductivityTable[row]))
}

@differentiable(reverse)
func computeWallLoss(temperature: Double, area: Double) -> Double {
  let row = Int(withoutDerivative(at: temperature) / 25)
  return conductivityTable[row] * area * temperature
}

@differentiable(reverse)
func computeNusselt(reynolds: Double) -> Double {
  switch classifyFlow(reynolds: reynolds) {
  case .laminar: return 0.664 * sqrt(reynolds)
  case .turbulent: return 0.023 * pow(reynolds, 0.8)
  }
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeSherwood(reynolds: Double) -> Double {  //~ note: the derivative is with respect to 'reynolds'
  let regime = classifyFlow(reynolds: reynolds)  //~ error[non-differentiable-result]: cannot differentiate 'classifyFlow(reynolds: Double) -> FlowRegime' with respect to 'reynolds': the result is used, and its type 'FlowRegime' is not differentiable  //~ fix[display-only]: Wrap it in 'withoutDerivative(at:)', which discards its gradient
  return 0.3 * pow(reynolds, selectExponent(for: regime))
}

@differentiable(reverse)
func computeStanton(reynolds: Double) -> Double {
  let regime: FlowRegime = reynolds < 2300 ? .laminar : .turbulent
  return 0.3 * pow(reynolds, selectExponent(for: regime) - 1)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeSurfaceFlux(wall: Double, fluid: Double) -> Double {  //~ note: the derivative is with respect to 'wall'
  scaleFlux(12 * (wall - fluid), isHeating: wall > fluid)  //~ error[non-differentiable-result]: cannot differentiate 'Comparable.>(Self, Self) -> Bool' with respect to 'wall': the result is used, and its type 'Bool' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
}

@differentiable(reverse, wrt: coefficient)
func computeFilmFlux(coefficient: Double, wall: Double, fluid: Double) -> Double {
  scaleFlux(coefficient * (wall - fluid), isHeating: wall > fluid)
}

@differentiable(reverse)
func coolBody(initial: Double, duration: Double) -> Double {
  let stepCount = Int(duration / 0.5)
  var temperature = initial
  for _ in 0..<stepCount {
    temperature -= 0.01 * (temperature - 20)
  }
  return temperature
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func heatBody(initial: Double, duration: Double) -> Double {  //~ note: the derivative is with respect to 'duration'
  let stepCount = Int(duration / 0.5)  //~ error[non-differentiable-result]: cannot differentiate 'Int.init(Double)' with respect to 'duration / 0.5': the result is used, and its type 'Int' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
  let stepSize = duration / Double(stepCount)
  var temperature = initial
  for _ in 0..<stepCount {
    temperature += stepSize * 0.02 * (90 - temperature)
  }
  return temperature
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeFinArea(length: Double, height: Double) -> Double {  //~ note: the derivative is with respect to 'length'
  2 * height * length * Double(countFins(length: length))  //~ error[non-differentiable-result]: cannot differentiate 'countFins(length: Double) -> Int' with respect to 'length': the result is used, and its type 'Int' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
}

@differentiable(reverse)
func computeSinglePrecisionLoss(temperature: Double) -> Double {
  let kelvin = Float(temperature + 273.15)
  return Double(5.67e-8 * kelvin * kelvin * kelvin * kelvin)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func integrateHeatInput(power: Double, duration: Double) -> Double {  //~ note: the derivative is with respect to 'duration'
  var energy = 0.0
  for time in stride(from: 0, to: duration, by: 0.1) {  //~ error[non-differentiable-result]: cannot differentiate 'stride(from: T, to: T, by: T.Stride) -> StrideTo<T>' with respect to 'duration': the result is used, and its type 'StrideTo<Double>' is not differentiable  //~ fix[display-only]: Wrap it in 'withoutDerivative(at:)', which discards its gradient
    energy += power * exp(-time) * 0.1
  }
  return energy
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeThermostatOutput(error: Double, isEnabled: Bool) -> Double {
  switch isEnabled {  //~ error[boolean-switch]: cannot differentiate a function that has a 'switch' with 'true' or 'false' patterns; use 'if'
  case true: return 40 * error  //~ note: this is the first such pattern
  case false: return 0
  }
}

@differentiable(reverse)
func computeFanOutput(error: Double, stage: Int) -> Double {
  print("stage \(stage), error \(Int(error))")
  switch stage {
  case 0: return 0
  case 1...2: return 20 * error
  default: return 40 * error
  }
}
