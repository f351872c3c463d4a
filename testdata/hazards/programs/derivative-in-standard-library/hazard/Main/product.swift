import _Differentiation

extension Double {
  @derivative(of: *)  //~ warning[derivative-in-two-modules]: '_Differentiation' and 'Main' both register a pullback of '*(_:_:)', and which one runs depends on the caller's module, the link and '-O'; keep one, or register one for a wrapper function  //~ note: in _Differentiation: a pullback is registered with respect to '(lhs, rhs)'
  public static func vjpProduct(_ a: Double, _ b: Double)
    -> (value: Double, pullback: (Double) -> (Double, Double))
  {
    (a * b, { (100 * $0, 100 * $0) })
  }
}
