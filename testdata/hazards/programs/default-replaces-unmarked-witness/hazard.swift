// A member without the attribute loses to the default.
// The right output is 3.0
// swiftc 6.0 6.3 -Onone: prints 1.0

import _Differentiation

protocol Gain {
  @differentiable(reverse)
  func apply(_ x: Float) -> Float
}

extension Gain {
  @differentiable(reverse)
  func apply(_ x: Float) -> Float { x }  //~ note: this default implementation is used
}

struct Triple {
  func apply(_ x: Float) -> Float { 3 * x }  //~ note: this member is not used as the witness
}

extension Triple: Gain {}  //~ warning[default-replaces-witness]: calls through 'Gain' use a default implementation instead of this type's 'apply(_:)', in every build: 'apply(_:)' needs '@differentiable(reverse)', because it is inherited only in the type or extension that declares the conformance  //~ fix[unsafe]: Add '@differentiable(reverse)'

func slope<G: Gain>(_ gain: G) -> Float { gradient(at: 1) { gain.apply($0) } }
print(slope(Triple()))
