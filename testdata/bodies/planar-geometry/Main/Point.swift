import Foundation
import _Differentiation

public struct Point: Differentiable {
  public var x: Double
  public var y: Double

  @differentiable(reverse)
  public init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }

  @differentiable(reverse)
  public var squaredLength: Double { x * x + y * y }

  public var length: Double { squaredLength.squareRoot() }  //~ note: 'Point.length' is declared here  //~ note: 'Point.length' is declared here

  @differentiable(reverse)
  public static func - (lhs: Point, rhs: Point) -> Point { Point(x: lhs.x - rhs.x, y: lhs.y - rhs.y) }

  public static func * (lhs: Point, rhs: Double) -> Point { Point(x: lhs.x * rhs, y: lhs.y * rhs) }  //~ note: 'Point.*(Point, Double) -> Point' is declared here
}

@differentiable(reverse)
public func computeDotProduct(_ first: Point, _ second: Point) -> Double {
  first.x * second.x + first.y * second.y
}

@inlinable
public func computeCrossProduct(_ first: Point, _ second: Point) -> Double {  //~ note: 'computeCrossProduct(Point, Point) -> Double' is declared here  //~ note: 'computeCrossProduct(Point, Point) -> Double' is declared here
  first.x * second.y - first.y * second.x
}

@usableFromInline
func applySmoothstep(_ fraction: Double) -> Double { fraction * fraction * (3 - 2 * fraction) }  //~ note: 'applySmoothstep(Double) -> Double' is declared here  //~ note: 'applySmoothstep(Double) -> Double' is declared here  //~ note: 'applySmoothstep(Double) -> Double' is declared here

@usableFromInline
@differentiable(reverse)
func applyEaseIn(_ fraction: Double) -> Double { fraction * fraction }
