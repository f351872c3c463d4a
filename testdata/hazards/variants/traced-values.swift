// A hazard is reported only if the affected value, part by part, has a gradient that a result uses.
import _Differentiation

struct Model: Differentiable {
  var weight: Double
  var history: [Double]
  var doubledWeight: Double { 2 * weight }
  var latest: Double { history[0] }
}
func second(_ x: Double, _ y: Double) -> Double { y }
func first<T: Differentiable>(_ x: T, _ y: T) -> T { x }
func power(_ x: Double, _ n: Int) -> Double { n == 0 ? 1 : x * power(x, n - 1) }
func collect(_ x: Double) -> [Double] {
  var values: [Double] = []
  for _ in 0..<2 { values.append(x) }  //~ note: the pullback of this call traps  //~ note: the pullback of this call traps
  return values
}

@differentiable(reverse)
func overwritten(_ x: Double, _ flag: Bool) -> Double {
  let selected = flag ? x : 1
  var other = x
  other = 2
  return selected * other
}

@differentiable(reverse)
func ignoredByCallee(_ x: Double, _ flag: Bool) -> Double { (flag ? x : 1) * second(x, 2) }

@differentiable(reverse)  //~ note: this attribute requires the derivative
func usedByCallee(_ x: Double, _ flag: Bool) -> Double { (flag ? x : 1) * second(2, x) }  //~ warning[ternary-loses-gradient]: when this operator selects 'x', the gradient through the later uses of 'x' is lost; use an 'if' expression or statement  //~ note: this use comes later

@differentiable(reverse)
func constantArgument(_ x: Double, _ flag: Bool) -> Double { (flag ? x : 1) * power(x, 0) }

@differentiable(reverse)  //~ note: this attribute requires the derivative
func recursiveCallee(_ x: Double, _ flag: Bool) -> Double { (flag ? x : 1) * power(x, 2) }  //~ warning[ternary-loses-gradient]: when this operator selects 'x', the gradient through the later uses of 'x' is lost; use an 'if' expression or statement  //~ note: this use comes later

@differentiable(reverse)
func cancels(_ x: Double, _ flag: Bool) -> Double { (flag ? x : 1) + (x - x) + 0 * x }

@differentiable(reverse)
func otherProperty(_ x: Double, _ flag: Bool) -> Double {
  Model(weight: flag ? x : 1, history: [x]).doubledWeight
}

@differentiable(reverse)
func appendedElement(_ x: Double, _ flag: Bool) -> Double {
  var values = [flag ? x : 1]
  values.append(x)
  return values[0]
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func readsAppendedElement(_ x: Double, _ flag: Bool) -> Double {
  var values = [flag ? x : 1]  //~ warning[ternary-loses-gradient]: when this operator selects 'x', the gradient through the later uses of 'x' is lost; use an 'if' expression or statement
  values.append(x)  //~ note: this use comes later
  return values[0] * values[1]
}

@differentiable(reverse)
func storedBeforeTernary(_ x: Double, _ flag: Bool) -> Double { first(x, flag ? x : 1) }

@differentiable(reverse)  //~ note: this attribute requires the derivative
func wrappedAfterTernary(_ x: Double, _ y: Double, _ flag: Bool) -> Double {
  let selected: Double? = flag ? x : y  //~ warning[ternary-loses-gradient]: when this operator selects 'x', the gradient through the later uses of 'x' is lost; use an 'if' expression or statement
  return (selected ?? 0) * x  //~ note: this use comes later
}

@differentiable(reverse)
func addsConstant(_ x: Double) -> Double {
  var sum = x
  [1.0, 2.0].forEach { sum += $0 }
  return sum
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func arrayIsUnread(_ x: Double) -> Double { Model(weight: x, history: collect(x)).doubledWeight }  //~ warning[empty-tangent-trap]: the pullback of 'collect(Double) -> [Double]' traps when the result does not depend on the array, whose tangent is then empty; append with '+= [element]'  //~ note: a path to here does not use the array

@differentiable(reverse)
func arrayIsRead(_ x: Double) -> Double { Model(weight: x, history: collect(x)).latest }

@differentiable(reverse)  //~ note: this attribute requires the derivative
func rowIsUnread(_ x: Double) -> Double { [collect(x), [x]][1][0] }  //~ warning[empty-tangent-trap]: the pullback of 'collect(Double) -> [Double]' traps when the result does not depend on the array, whose tangent is then empty; append with '+= [element]'  //~ note: a path to here does not use the array

@differentiable(reverse)
func guardedBySize(_ x: Double) -> Double {
  var values = [x]
  values.append(x)
  if values.isEmpty { return 0 }
  return values[1]
}

@differentiable(reverse)
func capturedVariableIsUnused(_ x: Double) -> Double {
  var sum = x
  let copy = sum
  [1.0, 2.0].forEach { sum += $0 * sum }
  sum += copy
  return copy
}

struct Point: Differentiable, AdditiveArithmetic {
  var x: Double
  var y: Double
}

@differentiable(reverse)
func synthesizedSum(_ x: Double, _ flag: Bool) -> Double {
  (Point(x: flag ? x : 1, y: x) + Point(x: 1, y: 2)).x
}

@differentiable(reverse)
func concatenatedElement(_ x: Double, _ flag: Bool) -> Double {
  var values = [flag ? x : 1]
  values += [x]
  return values[0]
}
