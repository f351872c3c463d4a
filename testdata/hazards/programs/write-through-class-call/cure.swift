// The type is a struct.
// swiftc 6.0 6.3 -Onone: prints 3.0 5.0

import _Differentiation

struct Tank: Differentiable {
  var level: Double = 5
  mutating func scale(by factor: Double) { level = level * factor }
}

@differentiable(reverse)
func scaledLevel(_ tank: Tank, _ factor: Double) -> Double {
  var tank = tank
  tank.scale(by: factor)
  return tank.level
}

let (dTank, dFactor) = gradient(at: Tank(), 3.0, of: scaledLevel)
print(dTank.level, dFactor)
