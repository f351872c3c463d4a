// Constraints, contradictions and layouts in an attribute's clause.
// options: --skip-bodies --class-parameters values
import _Differentiation

protocol Shared: AnyObject {}

@differentiable(reverse, wrt: y where T: Float)  //~ error[constraint-not-protocol]: 'Float' is neither a protocol nor a class; to bind 'T' to it, write 'T == Float'  //~ fix[unsafe]: Write '=='
func notProtocol<T>(x: T, y: Float) -> Float { fatalError() }

@differentiable(reverse, wrt: y where T == String)  //~ error[conflicting-requirements]: this 'where' makes 'T' be 'String', which contradicts 'T: SIMDScalar'
func contradiction<T: SIMDScalar>(x: T, y: Float) -> Float { fatalError() }

@differentiable(reverse, wrt: x where T: Differentiable, T: AnyObject)
func restatedLayout<T: AnyObject>(x: T) -> Float { fatalError() }

@differentiable(reverse, wrt: x where T: Differentiable & Shared, T: AnyObject)
func impliedLayout<T>(x: T) -> Float { fatalError() }

@differentiable(reverse, wrt: x where T: Differentiable & AnyObject)  //~ error[layout-requirement]: '@differentiable' cannot require 'T: AnyObject'; put that on the declaration itself
func newLayout<T>(x: T) -> Float { fatalError() }

protocol Sampled: Differentiable {
  associatedtype Sample
  @differentiable(reverse where Sample: Differentiable)
  var latest: Sample { get }
}
