// `@Observable` turns stored properties into computed ones, with storage of another name.
import Observation
import _Differentiation

@Observable final class Tracked: Differentiable {
  var gain: Double = 1  //~ warning[unverified]: this conformance is unverified: '@Observable' replaces the storage of 'gain'
  @ObservationIgnored var offset: Double = 0
}
