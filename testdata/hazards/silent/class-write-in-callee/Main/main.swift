import _Differentiation

final class Tank: Differentiable {
  var level = 5.0
}

func scaleLevel(of tank: Tank, by factor: Double) { tank.level *= factor }  //~ note: the call leads to this write

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeResult(_ x: Double) -> Double {
  let tank = Tank()
  scaleLevel(of: tank, by: x)  //~ warning[write-through-class]: the derivative of 'computeResult(_:)' leaves out this write through the class reference 'tank', so gradients can be wrong in every build; keep the new value in a local variable, or use a struct
  return tank.level  //~ note: the result depends on the value that is read here
}

// Correct gradient: 5.0. Swift 6.3.1 prints 0.0.
print(gradient(at: 3, of: computeResult))
