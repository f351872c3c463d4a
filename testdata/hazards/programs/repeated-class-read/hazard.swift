// The right output is 6.0
// swiftc 6.3 -Onone: prints 9.0

import _Differentiation

final class Tank: Differentiable {
  var level: Double
  init(level: Double) { self.level = level }
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func square(_ x: Double) -> Double {
  let tank = Tank(level: x)
  return tank.level * tank.level  //~ warning[repeated-class-read]: the derivative of this read of the class property 'level' counts the gradient of a later use twice; use a struct, or read the property once, into a 'let', after all other uses  //~ note: the gradient through this later use is counted twice
}

print(gradient(at: 3, of: square))
