// Access levels, 'static' and the import.

import _Differentiation

public func exported(_ x: Float) -> Float { x }  //~ note: this is the original
@derivative(of: exported)  //~ error[access-mismatch]: 'exported(_:)' is public, so its derivative must be public or '@usableFromInline', not internal  //~ fix[unsafe]: Add '@usableFromInline'
func isInternal(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

public func shared(_ x: Float) -> Float { x }  //~ note: this is the original
@derivative(of: shared) private func isPrivate(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }  //~ error[access-mismatch]: 'shared(_:)' is public, so its derivative must be public or '@usableFromInline', not private  //~ fix[unsafe]: Make it 'public'

func local(_ x: Float) -> Float { x }  //~ note: this is the original
@inlinable @derivative(of: local)  //~ error[access-mismatch]: 'local(_:)' is internal, so its derivative must be internal, not public  //~ fix[unsafe]: Make it 'internal'
public func isPublic(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

private func hidden(_ x: Float) -> Float { x }  //~ note: this is the original
@usableFromInline
@derivative(of: hidden)  //~ error[access-mismatch]: 'hidden(_:)' is private, so its derivative must be private, not internal  //~ fix[unsafe]: Make it 'private'
func isUsable(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

public struct Grid: Differentiable {
  public var level: Float
  public private(set) var doubled: Float {  //~ note: this is the original
    get { level }
    set {}
  }
  @derivative(of: doubled.set)  //~ error[access-mismatch]: 'doubled.set' is private, so its derivative must be private, not public  //~ fix[unsafe]: Make it 'private'
  public mutating func setter(_ newValue: Float) -> (value: Void, pullback: (inout TangentVector) -> Float) { fatalError() }
  func norm() -> Float { level }  //~ note: this is the original
}
public extension Grid {
  @derivative(of: norm)  //~ error[access-mismatch]: 'norm' is internal, so its derivative must be internal, not public  //~ fix[unsafe]: Make it 'internal'
  func inPublicExtension() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
  func size() -> Float { level }  //~ note: this is the original
}
private extension Grid {
  @derivative(of: size)  //~ error[access-mismatch]: 'size' is public, so its derivative must be public or '@usableFromInline', not fileprivate  //~ fix[unsafe]: Make it 'public'
  func inPrivateExtension() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
}

open class Base {
  open func apply(_ x: Float) -> Float { x }  //~ note: this is the original
  @derivative(of: apply)  //~ error[access-mismatch]: 'apply(_:)' is open, so its derivative must be open, not public  //~ fix[unsafe]: Make it 'open'
  public func ofOpen(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
}

@_alwaysEmitIntoClient public func emitted(_ x: Float) -> Float { x }  //~ note: this is the original
@usableFromInline @derivative(of: emitted)
func notEmitted(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }  //~ error[always-emit-mismatch]: 'emitted(_:)' is '@_alwaysEmitIntoClient', so its derivative must be too  //~ fix[unsafe]: Add '@_alwaysEmitIntoClient'
