import _Differentiation

protocol HeatSource: Differentiable {
  @differentiable(reverse)
  func output(at temperature: Double) -> Double  //~ note: this is the requirement
}

struct Zone: Differentiable {
  var temperature: Double
  var capacity: Double

  @differentiable(reverse)  //~ note: this attribute requests a derivative with respect to 'self'
  func storedHeat() -> Double { capacity }

  private func leakage() -> Double { capacity }

  @differentiable(reverse)  //~ error[result-not-differentiable]: the result of 'isComfortable(setpoint:)' cannot be differentiated, because 'Bool' does not conform to 'Differentiable'
  func isComfortable(setpoint: Double) -> Bool { true }
}

struct Radiator: Differentiable {
  var area: Double

  @differentiable(reverse)
  func output(at temperature: Double) -> Double { area }
}

struct HeatPump: Differentiable {
  var efficiency: Double
  func output(at temperature: Double) -> Double { efficiency }  //~ note: this is the member
}

struct Window { var area: Double }

func conduction(_ delta: Double, resistance: Double) -> Double { delta }
func convection(_ delta: Double) -> Double { delta }
fileprivate func infiltration(_ wind: Double) -> Double { wind }

@derivative(of: conduction, wrt: delta)
func vjpConduction(_ delta: Double, resistance: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: solarGain)
func vjpSolarGain(_ zone: Zone, hour: Int) -> (value: Double, pullback: (Double) -> Zone.TangentVector) { fatalError() }

@derivative(of: solarGain)  //~ error[original-mismatch]: 'solarGain(_:hour:)' cannot be the original of 'jvpSolarGain': its parameter 'hour' is 'Int', not 'Double'
func jvpSolarGain(_ zone: Zone, hour: Double) -> (value: Double, differential: (Zone.TangentVector) -> Double) { fatalError() }

@differentiable(reverse, wrt: occupancy)  //~ error[parameter-not-differentiable]: 'occupancy' cannot be in 'wrt:', because 'Occupancy' does not conform to 'Differentiable'
func internalGain(_ occupancy: Occupancy, watts: Double) -> Double { watts }

@differentiable(reverse)
func ventilation(_ occupancy: Occupancy, rate: Double) -> Double { rate }
