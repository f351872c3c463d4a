import _Differentiation

struct Spring: Differentiable {
  var stiffness: Double
  @noDerivative var limit: Double?

  @differentiable(reverse)
  func force(_ x: Double) -> (value: Double, squared: Double) {
    var calls = 0
    defer { calls += 1 }
    let value = stiffness * x
    if let limit, value > limit { return (limit, 0) }
    print(undeclared(x))
    return (value, [value].differentiableMap { $0 * $0 }[0])
  }
}
