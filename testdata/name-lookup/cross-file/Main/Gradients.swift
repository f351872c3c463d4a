import _Differentiation

struct Occupancy { var people: Int }

func solarGain(_ zone: Zone, hour: Int) -> Double { zone.temperature }  //~ note: 'solarGain(_:hour:)' is the closest declaration

extension Radiator: HeatSource {}
extension HeatPump: HeatSource {}  //~ error[witness-not-differentiable]: 'HeatPump' does not conform to 'HeatSource': 'output(at:)' needs '@differentiable(reverse)', because a member outside the conformance's file must have exactly that attribute  //~ fix[unsafe]: Add '@differentiable(reverse)'
extension Window: Differentiable {}  //~ error[incomplete-differentiable]: 'Window' does not conform to 'Differentiable': 'move(by:)' is derived only in the type's own file, so it needs 'mutating func move(by offset: TangentVector)'

extension Zone {
  @derivative(of: storedHeat)  //~ warning[derivative-in-two-files]: two files emit the derivative of 'storedHeat', so a build without '-wmo', such as a debug build, fails with duplicate symbols; move this derivative to the original's file, or remove the '@differentiable' attribute  //~ fix[display-only]: Remove the '@differentiable' attribute
  func vjpStoredHeat() -> (value: Double, pullback: (Double) -> TangentVector) { fatalError() }

  @derivative(of: leakage)  //~ error[original-not-found]: there is no member 'leakage' of 'Zone'; the one that exists is private, so it cannot be named from here
  private func vjpLeakage() -> (value: Double, pullback: (Double) -> TangentVector) { fatalError() }

  @differentiable(reverse, wrt: (self, dt))
  func advanced(by dt: Double) -> Zone { self }  //~ note: 'advanced(by:)' is the closest declaration
}

@derivative(of: conduction)
func vjpConductionFull(_ delta: Double, resistance: Double)
  -> (value: Double, pullback: (Double) -> (Double, Double)) { fatalError() }

@derivative(of: convection)
func vjpConvection(_ delta: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: convection)
func jvpConvection(_ delta: Double) -> (value: Double, differential: (Double) -> Double) { fatalError() }

@derivative(of: infiltration)  //~ error[original-not-found]: there is no function 'infiltration' in scope; the one that exists is fileprivate, so it cannot be named from here
fileprivate func vjpInfiltration(_ wind: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@differentiable(reverse)
func demand<Source: HeatSource>(_ source: Source, zone: Zone) -> Double { zone.capacity }

@derivative(of: Zone.advanced(by:))  //~ error[original-mismatch]: 'advanced(by:)' cannot be the original of 'vjpAdvanced': it is a member of 'Zone', so 'vjpAdvanced' must be declared in an extension of 'Zone'
func vjpAdvanced(by dt: Double) -> (value: Zone, pullback: (Zone.TangentVector) -> Double) { fatalError() }

// options: --class-parameters values
