import _Differentiation

public struct Point: Differentiable, AdditiveArithmetic {
  public var x: Double
  public var y: Double

  public init(x: Double, y: Double) { (self.x, self.y) = (x, y) }
}
