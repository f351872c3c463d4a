// The new value stays in a local variable.
// swiftc 6.0 6.3 -Onone: prints 3.0 5.0
// swiftc 6.0 6.3 -O -wmo: prints 3.0 5.0

import _Differentiation

final class Tank: Differentiable {
  var level: Double = 5
}

@differentiable(reverse)
func scaledLevel(_ tank: Tank, _ factor: Double) -> Double {
  let level = tank.level * factor
  return level
}

let (dTank, dFactor) = gradient(at: Tank(), 3.0, of: scaledLevel)
print(dTank.level, dFactor)
