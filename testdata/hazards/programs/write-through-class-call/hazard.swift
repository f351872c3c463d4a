// The gradient does not follow a write that a callee makes through a reference.
// The right output is 3.0 5.0
// swiftc 6.0 6.3 -Onone: prints 1.0 0.0

import _Differentiation

final class Tank: Differentiable {
  var level: Double = 5
  func scale(by factor: Double) { level = level * factor }  //~ note: the call leads to this write
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func scaledLevel(_ tank: Tank, _ factor: Double) -> Double {
  tank.scale(by: factor)  //~ warning[write-through-class]: the derivative of 'scaledLevel(_:_:)' leaves out this write through the class reference 'tank', so gradients can be wrong in every build; keep the new value in a local variable, or use a struct
  return tank.level  //~ note: the result depends on the value that is read here
}

let (dTank, dFactor) = gradient(at: Tank(), 3.0, of: scaledLevel)
print(dTank.level, dFactor)
