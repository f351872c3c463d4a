import _Differentiation

extension Double {
  public static func product(_ a: Double, _ b: Double) -> Double { a * b }

  @derivative(of: product)
  public static func vjpProduct(_ a: Double, _ b: Double)
    -> (value: Double, pullback: (Double) -> (Double, Double))
  {
    (a * b, { (100 * $0, 100 * $0) })
  }
}
