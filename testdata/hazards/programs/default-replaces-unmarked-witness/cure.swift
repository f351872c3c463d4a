// The member repeats the requirement's attribute.
// swiftc 6.0 6.3 -Onone: prints 3.0

import _Differentiation

protocol Gain {
  @differentiable(reverse)
  func apply(_ x: Float) -> Float
}

extension Gain {
  @differentiable(reverse)
  func apply(_ x: Float) -> Float { x }
}

struct Triple {
  @differentiable(reverse)
  func apply(_ x: Float) -> Float { 3 * x }
}

extension Triple: Gain {}

func slope<G: Gain>(_ gain: G) -> Float { gradient(at: 1) { gain.apply($0) } }
print(slope(Triple()))
