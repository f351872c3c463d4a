// A member that lacks the attribute infers nothing, so the default decides whether it fits.
import _Differentiation

protocol Stage {
  associatedtype Value: Differentiable = Float
  @differentiable(reverse)
  func run(_ x: Value) -> Value  //~ note: this is the requirement
}

struct Wide {
  func run(_ x: Double) -> Double { x }  //~ note: this is the member
}
extension Wide: Stage {}  //~ error[witness-not-differentiable]: 'Wide' does not conform to 'Stage': 'run(_:)' needs '@differentiable(reverse)', because it is inherited only in the type or extension that declares the conformance  //~ fix[unsafe]: Add '@differentiable(reverse)'

struct Narrow {
  func run(_ x: Float) -> Float { x }
}
extension Narrow: Stage {}
