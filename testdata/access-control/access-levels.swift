import _Differentiation

public func refract(_ angle: Double) -> Double { angle }  //~ note: this is the original
public func reflect(_ angle: Double) -> Double { angle }
@inlinable public func fresnel(_ angle: Double) -> Double { angle }
@usableFromInline func attenuate(_ depth: Double) -> Double { depth }  //~ note: this is the original
func scatter(_ depth: Double) -> Double { depth }  //~ note: this is the original
private func jitter(_ phase: Double) -> Double { phase }
fileprivate func bloom(_ level: Double) -> Double { level }  //~ note: this is the original

@derivative(of: refract)
public func vjpRefract(_ angle: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: refract)  //~ error[access-mismatch]: 'refract(_:)' is public, so its derivative must be public or '@usableFromInline', not internal  //~ fix[unsafe]: Add '@usableFromInline'
func jvpRefract(_ angle: Double) -> (value: Double, differential: (Double) -> Double) { fatalError() }

@usableFromInline
@derivative(of: reflect)
func vjpReflect(_ angle: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@inlinable
@derivative(of: fresnel)
func vjpFresnel(_ angle: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: attenuate)
func vjpAttenuate(_ depth: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: attenuate)  //~ error[access-mismatch]: 'attenuate(_:)' is internal, so its derivative must be internal, not public  //~ fix[unsafe]: Make it 'internal'
public func jvpAttenuate(_ depth: Double) -> (value: Double, differential: (Double) -> Double) { fatalError() }

@derivative(of: scatter)  //~ error[access-mismatch]: 'scatter(_:)' is internal, so its derivative must be internal, not private  //~ fix[unsafe]: Make it 'internal'
private func vjpScatter(_ depth: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@usableFromInline
@derivative(of: scatter)
func jvpScatter(_ depth: Double) -> (value: Double, differential: (Double) -> Double) { fatalError() }

@derivative(of: jitter)
private func vjpJitter(_ phase: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: bloom)  //~ error[access-mismatch]: 'bloom(_:)' is fileprivate, so its derivative must be fileprivate, not private  //~ fix[unsafe]: Make it 'fileprivate'
private func vjpBloom(_ level: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: bloom)
fileprivate func jvpBloom(_ level: Double) -> (value: Double, differential: (Double) -> Double) { fatalError() }

public struct Lens: Differentiable {
  public var curvature: Double

  @differentiable(reverse)
  public func focalLength() -> Double { curvature }  //~ note: this is the original

  func aberration() -> Double { curvature }  //~ note: this is the original
}

public extension Lens {
  @derivative(of: focalLength)
  func vjpFocalLength() -> (value: Double, pullback: (Double) -> TangentVector) { fatalError() }

  @derivative(of: aberration)  //~ error[access-mismatch]: 'aberration' is internal, so its derivative must be internal, not public  //~ fix[unsafe]: Make it 'internal'
  func vjpAberration() -> (value: Double, pullback: (Double) -> TangentVector) { fatalError() }

  @derivative(of: aberration)
  internal func jvpAberration() -> (value: Double, differential: (TangentVector) -> Double) { fatalError() }
}

private extension Lens {
  @derivative(of: focalLength)  //~ error[access-mismatch]: 'focalLength' is public, so its derivative must be public or '@usableFromInline', not fileprivate  //~ fix[unsafe]: Make it 'public'
  func jvpFocalLength() -> (value: Double, differential: (TangentVector) -> Double) { fatalError() }
}

// options: --class-parameters values
