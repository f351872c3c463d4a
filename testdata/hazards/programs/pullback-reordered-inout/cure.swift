// The derivative belongs to a static function with inout parameters.
// swiftc 6.0 6.3 -Onone: prints (10.0, 200.0)

import _Differentiation

struct Dial: Differentiable {
  var angle: Double

  mutating func gear(_ other: inout Double) { Self.turn(&self, &other) }

  static func turn(_ dial: inout Dial, _ other: inout Double) {
    dial.angle *= 10
    other *= 100
  }

  @derivative(of: turn)
  static func vjpTurn(_ dial: inout Dial, _ other: inout Double)
    -> (value: Void, pullback: (inout TangentVector, inout Double) -> Void)
  {
    turn(&dial, &other)
    return ((), { $0.angle *= 10; $1 *= 100 })
  }
}

print(gradient(at: 1.0, 1.0) { (angle: Double, start: Double) -> Double in
  var dial = Dial(angle: angle)
  var other = start
  dial.gear(&other)
  return dial.angle + 2 * other
})
