// The gradient does not follow a write through a reference.
// The right output is 3.0 5.0
// swiftc 6.0 6.3 -Onone: prints 5.0 5.0
// swiftc 6.0 6.3 -O -wmo: prints 5.0 5.0

import _Differentiation

final class Tank: Differentiable {
  var level: Double = 5
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func scaledLevel(_ tank: Tank, _ factor: Double) -> Double {
  tank.level = tank.level * factor  //~ warning[write-through-class]: the derivative of 'scaledLevel(_:_:)' leaves out this write through the class reference 'tank', so gradients can be wrong in every build; keep the new value in a local variable, or use a struct
  return tank.level  //~ note: the result depends on the value that is read here
}

let (dTank, dFactor) = gradient(at: Tank(), 3.0, of: scaledLevel)
print(dTank.level, dFactor)
