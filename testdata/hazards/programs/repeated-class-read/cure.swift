// The corrected form.
// swiftc 6.3 -Onone: prints 6.0

import _Differentiation

final class Tank: Differentiable {
  var level: Double
  init(level: Double) { self.level = level }
}

@differentiable(reverse)
func square(_ x: Double) -> Double {
  let tank = Tank(level: x)
  let level = tank.level
  return level * level
}

print(gradient(at: 3, of: square))
