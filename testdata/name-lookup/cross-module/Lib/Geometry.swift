import _Differentiation

public struct Point: Differentiable {
  public var x: Double  //~ note: this is the property
  public var y: Double
  @noDerivative public var tag: Int

  @differentiable(reverse)
  public init(x: Double, y: Double) {
    self.x = x
    self.y = y
    self.tag = 0
  }

  @differentiable(reverse)
  public var squaredNorm: Double { x * x + y * y }

  public func dot(_ other: Point) -> Double { x * other.x + y * other.y }

  func cross(_ other: Point) -> Double { x * other.y - y * other.x }
}

public struct Viewport {
  public var zoom: Double
}

public protocol Shape: Differentiable {
  @differentiable(reverse)
  func signedDistance(to point: Point) -> Double  //~ note: this is the requirement

  @differentiable(reverse)
  func area() -> Double
}

extension Shape {
  @differentiable(reverse)
  public func area() -> Double { 0 }
}

public func smoothMin(_ a: Double, _ b: Double) -> Double { a }  //~ note: this is the original
public func falloff(_ distance: Double) -> Double { distance }

@derivative(of: falloff)  //~ note: a pullback is registered here with respect to 'distance'
public func vjpFalloff(_ distance: Double) -> (value: Double, pullback: (Double) -> Double) {
  (distance, { $0 })
}

@differentiable(reverse, wrt: point)
public func abscissa(of point: Point) -> Double { point.x }
