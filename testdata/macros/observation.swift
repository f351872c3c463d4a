// `@ObservationIgnored` leaves a property stored. 
import Observation
import _Differentiation

final class Filter: Differentiable {
  @ObservationIgnored var gain: Double = 1
  @ObservationIgnored var name = "input"  //~ warning[property-not-differentiable]: 'name' is excluded from 'TangentVector', because 'String' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
}

@MainActor struct Isolated: @MainActor Differentiable {
  @MainActor var name = "input"  //~ warning[property-not-differentiable]: 'name' is excluded from 'TangentVector', because 'String' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
}
