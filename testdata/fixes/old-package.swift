// Code from before '@differentiable' had a kind, with no import.

public protocol Module: Differentiable {
  associatedtype Input
  associatedtype Output: Differentiable
  @differentiable(wrt: self) func callAsFunction(_ input: Input) -> Output  //~ error[missing-import]: '@differentiable' needs 'import _Differentiation' in this file  //~ fix[safe]: Import _Differentiation  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
}

public struct Dense<Scalar: FloatingPoint>: Module where Scalar: Differentiable {
  public typealias Activation = @differentiable (Scalar) -> Scalar  //~ error[missing-import]: '@differentiable' needs 'import _Differentiation' in this file  //~ fix[safe]: Import _Differentiation  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
  public var weight: Scalar
  @noDerivative public let activation: Activation

  public func callAsFunction(_ input: Scalar) -> Scalar { weight }

  @inlinable @differentiable var doubled: Scalar { weight }  //~ error[missing-import]: '@differentiable' needs 'import _Differentiation' in this file  //~ fix[safe]: Import _Differentiation  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
  var halved: Scalar { @differentiable get { weight } }  //~ error[missing-import]: '@differentiable' needs 'import _Differentiation' in this file  //~ fix[safe]: Import _Differentiation  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
}

@differentiable(where T: Differentiable)  //~ error[missing-import]: '@differentiable' needs 'import _Differentiation' in this file  //~ fix[safe]: Import _Differentiation  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
func relay<T>(_ x: T) -> T { x }

@differentiable(  //~ error[missing-import]: '@differentiable' needs 'import _Differentiation' in this file  //~ fix[safe]: Import _Differentiation  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
  wrt: (y, x)
  where T: Differentiable
)
func second<T>(_ x: T, _ y: T) -> T { y }

func apply(_ body: @escaping @differentiable (Float, @noDerivative Int) -> Float) {}  //~ error[missing-import]: '@differentiable' needs 'import _Differentiation' in this file  //~ fix[safe]: Import _Differentiation  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'  //~ error[missing-import]: '@noDerivative' needs 'import _Differentiation' in this file  //~ fix[safe]: Import _Differentiation
