// A `where` clause names a member type of a parameter that has no protocol to supply it.
import _Differentiation

@differentiable(reverse where T.TangentVector == T)
func first<T>(_ tag: T, _ x: Float) -> Float { x }

@differentiable(reverse where T.TangentVector == Float)
func second<T>(_ tag: T, _ x: Float) -> Float { x }

@differentiable(reverse where T.TangentVector: Equatable)
func third<T>(_ tag: T, _ x: Float) -> Float { x }

@differentiable(reverse where T == T.TangentVector)
func fourth<T>(_ tag: T, _ x: Float) -> Float { x }

@differentiable(reverse where T.TangentVector == T)  //~ error[nothing-to-differentiate]: 'fifth(_:)' has no differentiable parameter: for 'x', 'T' does not conform to 'Differentiable'; add 'where T: Differentiable'  //~ fix[unsafe]: Require 'T: Differentiable'
func fifth<T>(_ x: T) -> T { x }

@differentiable(reverse where T.Element == Float)
func sixth<T>(_ tag: T, _ x: Float) -> Float { x }

@differentiable(reverse where T.Element.TangentVector == T.Element)
func seventh<T: Sequence>(_ tag: T, _ x: Float) -> Float { x }

@differentiable(reverse where T.TangentVector == U)
func eighth<T, U: Differentiable>(_ tag: T, _ x: U) -> U { x }

@differentiable(reverse where T.TangentVector == T, T: Differentiable)
func ninth<T>(_ x: T) -> T { x }

@differentiable(reverse, wrt: x where T.TangentVector == T)  //~ warning[unmet-condition]: swiftc accepts this, but no derivative can flow through 'x', because 'T' does not conform to 'Differentiable'; add 'where T: Differentiable'  //~ fix[display-only]: Require 'T: Differentiable'
func tenth<T>(_ x: T) -> Float { 0 }
