// options: --compiler-version 6.0
import _Differentiation

enum Fault: Error { case negative }

func typed(_ x: Double) throws(Fault) -> Double { x }  //~ note: this is the original
@derivative(of: typed)  //~ warning[derivative-effects]: this derivative throws 'any Error' and 'typed(_:)' throws 'Fault', which crashes swiftc in a '-Onone' build; give it the original's effects
func vjpTyped(_ x: Double) throws -> (value: Double, pullback: (Double) -> Double) { fatalError() }

func untyped(_ x: Double) throws -> Double { x }
@derivative(of: untyped)
func vjpUntyped(_ x: Double) throws(Fault) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

func check(_ x: Double) throws {}

@differentiable(reverse)
func inactiveCalls(_ x: Double) throws -> Double {
  try check(x)
  return x * (try untyped(2))
}

@_alwaysEmitIntoClient
public func emitted(_ x: Double) -> Double { x }  //~ note: this is the original
@usableFromInline
@derivative(of: emitted)  //~ warning[emit-into-client-one-sided]: of 'emitted(_:)' and its derivative, only the original is '@_alwaysEmitIntoClient', which crashes swiftc in every build; use '@inlinable' on both  //~ fix[unsafe]: Use '@inlinable' on both
func vjpEmitted(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@inlinable
public func uncalled(_ x: Double) -> Double { x }
@derivative(of: uncalled)
public func vjpUncalled(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

public struct Row: Differentiable {
  public var value: Double

  @inlinable
  public subscript(index: Int) -> Double {
    @differentiable(reverse) get { value }  //~ note: this attribute requests a derivative with respect to 'self'
  }

  @usableFromInline @derivative(of: subscript)  //~ warning[derivative-not-inlinable]: 'subscript(_:)' is inlinable and this derivative is not, so before Swift 6.3 a build without '-wmo' makes clients built with '-O' ignore it; mark the derivative '@inlinable'  //~ fix[unsafe]: Mark the derivative '@inlinable'
  func vjpSubscript(_ index: Int) -> (value: Double, pullback: (Double) -> TangentVector) { fatalError() }
}
