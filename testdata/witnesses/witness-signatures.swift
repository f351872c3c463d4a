// A witness's derivative signature must follow from the requirement's, or from the conditions of
// the conformance. A default satisfies its own protocol, although its signature has `Self: Stage`.
import _Differentiation

protocol Stage {
  @differentiable(reverse)
  func run(_ x: Float) -> Float
}

extension Stage {
  @differentiable(reverse)
  func run(_ x: Float) -> Float { x }
}

struct Identity: Stage {}

protocol Gate {
  @differentiable(reverse, wrt: x)
  func pass(_ x: Float) -> Float  //~ note: this is the requirement
}

struct Implied<T> {}
extension Implied: Gate where T: BinaryFloatingPoint {
  @differentiable(reverse, wrt: x where T: Comparable)
  func pass(_ x: Float) -> Float { x }
}

struct Stricter<T> {}
extension Stricter: Gate where T: Comparable {  //~ error[witness-not-differentiable]: 'Stricter' does not conform to 'Gate': 'pass(_:)' is differentiable only where 'T: BinaryFloatingPoint', which the conformance's conditions do not imply; drop that requirement, or make it a condition of the conformance
  @differentiable(reverse, wrt: x where T: BinaryFloatingPoint)
  func pass(_ x: Float) -> Float { x }  //~ note: this is the member
}
