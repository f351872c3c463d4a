import _Differentiation
import Lib

struct Circle: Shape {
  var center: Point
  var radius: Double
  func signedDistance(to point: Point) -> Double { radius }
}

public struct Capsule: Shape {  //~ error[witness-not-differentiable]: 'Capsule' does not conform to 'Shape': 'signedDistance(to:)' needs '@differentiable(reverse)', because a public member does not inherit it from the requirement  //~ fix[unsafe]: Add '@differentiable(reverse)'
  public var start: Point
  public var end: Point

  @differentiable(reverse, wrt: point)
  public func signedDistance(to point: Point) -> Double { point.x }  //~ note: this is the member
}

public struct HalfPlane: Shape {
  public var normal: Point
  public var viewport: Viewport  //~ warning[property-not-differentiable]: 'viewport' is excluded from 'TangentVector', because 'Viewport' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'

  @differentiable(reverse)
  public func signedDistance(to point: Point) -> Double { point.x }
}

@derivative(of: smoothMin)
public func vjpSmoothMin(_ a: Double, _ b: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) { fatalError() }

@derivative(of: smoothMin)  //~ error[access-mismatch]: 'smoothMin(_:_:)' is public, so its derivative must be public or '@usableFromInline', not internal  //~ fix[unsafe]: Add '@usableFromInline'
func jvpSmoothMin(_ a: Double, _ b: Double) -> (value: Double, differential: (Double, Double) -> Double) { fatalError() }

@usableFromInline
@derivative(of: Lib.smoothMin, wrt: a)
func vjpSmoothMinFirst(_ a: Double, _ b: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: falloff)  //~ warning[derivative-in-two-modules]: 'Lib' and 'Main' both register a pullback of 'falloff(_:)', and which one runs depends on the caller's module, the link and '-O'; keep one, or register one for a wrapper function
public func vjpSoftFalloff(_ distance: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: abscissa)  //~ error[differential-type-mismatch]: the differential must have type '(Point.TangentVector) -> Double': its parameter is the tangent of 'point', which is 'Point.TangentVector', not 'Point'; that type is not its own tangent  //~ fix[unsafe]: Write '(Point.TangentVector) -> Double'
public func jvpAbscissa(of point: Point) -> (value: Double, differential: (Point) -> Double) { fatalError() }  //~ note: the differential's type is written here

extension Point {
  @derivative(of: dot)
  public func vjpDot(_ other: Point) -> (value: Double, pullback: (Double) -> (TangentVector, TangentVector)) { fatalError() }

  @derivative(of: cross)  //~ error[original-not-found]: there is no member 'cross' of 'Point'; the one that exists is internal, so it cannot be named from here
  func vjpCross(_ other: Point) -> (value: Double, pullback: (Double) -> (TangentVector, TangentVector)) { fatalError() }

  @inlinable
  @derivative(of: squaredNorm)
  func vjpSquaredNorm() -> (value: Double, pullback: (Double) -> TangentVector) { fatalError() }

  @derivative(of: x)  //~ error[stored-property-original]: 'x' is a stored property, whose derivative is built in; only a computed one can have its own
  public func vjpX() -> (value: Double, pullback: (Double) -> TangentVector) { fatalError() }

  @derivative(of: init(x:y:))
  public static func vjpInit(x: Double, y: Double) -> (value: Point, pullback: (TangentVector) -> (Double, Double)) { fatalError() }
}

@differentiable(reverse, wrt: (point, viewport))  //~ error[parameter-not-differentiable]: 'viewport' cannot be in 'wrt:', because 'Viewport' does not conform to 'Differentiable'  //~ fix[display-only]: Write 'wrt: point'
func project(_ point: Point, into viewport: Viewport) -> Point { point }

@differentiable(reverse)
func union<A: Shape, B: Shape>(_ a: A, _ b: B, at point: Lib.Point) -> Double { point.x }

// options: --class-parameters values
