// What the compiler lets through draws a warning, not an error.
// options: --skip-bodies --class-parameters values
import _Differentiation

@differentiable(reverse)  //~ warning[unmet-condition]: swiftc accepts this, but no derivative can flow through the result, because 'Int?' is differentiable only where 'Int: Differentiable', which does not hold
func maybeCount(_ x: Float) -> Int? { fatalError() }

@differentiable(reverse, wrt: x)  //~ warning[unmet-condition]: swiftc accepts this, but no derivative can flow through 'x', because 'T' does not conform to 'Differentiable'; add 'where T: Differentiable'  //~ fix[display-only]: Require 'T: Differentiable'
func unconstrained<T>(_ x: T) -> Float { fatalError() }

@differentiable(reverse)  //~ warning[function-result]: swiftc accepts this only because it treats 'makeScaler(_:)' as a curried method; a returned function has no derivative
func makeScaler(_ factor: Float) -> (Float) -> Float { fatalError() }

typealias Mask = @differentiable(reverse) (SIMD3<Int32>) -> Float  //~ warning[unmet-condition]: swiftc accepts this, but no derivative can flow through this type, because 'SIMD3<Int32>' is differentiable only where 'Int32: BinaryFloatingPoint', which does not hold
