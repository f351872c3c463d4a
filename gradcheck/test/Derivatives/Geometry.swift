import Foundation
import _Differentiation

public struct Vector2: Differentiable, AdditiveArithmetic {
  public var x: Double
  public var y: Double
}

extension Vector2 {
  init(radius: Double, angle: Double) { self.init(x: radius * cos(angle), y: radius * sin(angle)) }

  @derivative(of: init(radius:angle:))
  static func vjpInitPolar(radius: Double, angle: Double) -> (value: Vector2, pullback: (Vector2) -> (Double, Double)) {
    let point = Vector2(radius: radius, angle: angle)
    return (point, { v in (v.x * cos(angle) + v.y * sin(angle), v.y * point.x - v.x * point.y) })
  }

  var length: Double { hypot(x, y) }

  @derivative(of: length)
  func vjpLength() -> (value: Double, pullback: (Double) -> Vector2) {
    (length, { v in Vector2(x: v * x / length, y: v * y / length) })
  }

  static func / (vector: Vector2, divisor: Double) -> Vector2 { Vector2(x: vector.x / divisor, y: vector.y / divisor) }

  @derivative(of: /)  // expect: wrong-gradient
  static func vjpDivideVector(vector: Vector2, divisor: Double) -> (value: Vector2, pullback: (Vector2) -> (Vector2, Double)) {
    let quotient = vector / divisor
    return (quotient, { v in (v / divisor, -(v.x * quotient.x + v.y * quotient.y)) })
  }

  func computeCrossProduct(with other: Vector2) -> Double { x * other.y - y * other.x }

  @derivative(of: computeCrossProduct)
  func vjpComputeCrossProduct(with other: Vector2) -> (value: Double, pullback: (Double) -> (Vector2, Vector2)) {
    (computeCrossProduct(with: other), { v in (Vector2(x: v * other.y, y: -v * other.x), Vector2(x: -v * y, y: v * x)) })
  }
}

struct Polynomial: Differentiable {
  var coefficients: [Double]
  @noDerivative var origin: Double

  func evaluatePolynomial(at x: Double) -> Double { coefficients.reversed().reduce(0) { $0 * (x - origin) + $1 } }

  @derivative(of: evaluatePolynomial)  // expect: wrong-gradient
  func vjpEvaluatePolynomial(at x: Double) -> (value: Double, pullback: (Double) -> (TangentVector, Double)) {
    let powers = coefficients.indices.map { pow(x - origin, Double($0)) }
    var slope = 0.0
    for degree in coefficients.indices.dropFirst().dropLast() { slope += Double(degree) * coefficients[degree] * powers[degree - 1] }
    return (evaluatePolynomial(at: x), { v in (TangentVector(coefficients: .init(powers.map { v * $0 })), v * slope) })
  }
}

struct Interval: Differentiable {
  var start: Float
  var end: Float

  subscript(fraction fraction: Float) -> Float { start + fraction * (end - start) }

  @derivative(of: subscript(fraction:))
  func vjpSubscriptFraction(fraction: Float) -> (value: Float, pullback: (Float) -> (TangentVector, Float)) {
    (self[fraction: fraction], { v in (TangentVector(start: v * (1 - fraction), end: v * fraction), v * (end - start)) })
  }

  var width: Float {
    get { end - start }
    set { end = start + newValue }
  }

  @derivative(of: width.set)  // expect: wrong-gradient
  mutating func vjpSetWidth(_ newValue: Float) -> (value: Void, pullback: (inout TangentVector) -> Float) {
    width = newValue
    return ((), { v in
      v.start += v.end
      return v.end
    })
  }
}
