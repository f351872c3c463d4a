// The right output is 2.0
// swiftc 6.3 -Onone: exits with -4

import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func pick(_ x: Double) -> Double {
  var history = [0.0]
  history.append(x)  //~ warning[empty-tangent-trap]: the pullback of 'Array.append(Element)' traps when the result does not depend on the array, whose tangent is then empty; append with '+= [element]'
  return x > 10 ? history[1] : 2 * x  //~ note: a path to here does not use the array
}

print(gradient(at: 3, of: pick))
