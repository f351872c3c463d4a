import _Differentiation

final class Tank: Differentiable { var level = 5.0 }
struct Plant: Differentiable { var tank: Tank }
struct Pair: Differentiable {
  var first: Double
  @noDerivative var peak = 0.0
}

// swiftc gets each of these right.

@differentiable(reverse)
func writesOnce(_ x: Double) -> Double {
  let tank = Tank()
  tank.level = x * x
  return tank.level
}

@differentiable(reverse)
func defersAfterLastRead(_ x: Double) -> Double {
  var result = x
  defer { result *= 2 }
  return result
}

@differentiable(reverse)
func capturesForComparison(_ x: Double) -> Double {
  let applySign = { (y: Double) in x > 0 ? 2 * y : -y }
  return applySign(2) * x
}

@differentiable(reverse)
func recordsPeak(_ x: Double) -> Pair {
  var pair = Pair(first: x)
  pair.peak = x
  return pair
}

@differentiable(reverse)
func usesBeforeTernary(_ x: Double) -> Double { x * 2 + (x > 0 ? x : 1) }

@differentiable(reverse)
func appendsThenSums(_ x: Double) -> Double {
  var values: [Double] = []
  for _ in 0..<2 { values.append(x) }
  var total = 0.0
  for index in 0..<2 { total += values[index] }
  return total
}

// And each of these wrong.

@differentiable(reverse)  //~ note: this attribute requires the derivative
func writesTwice(_ x: Double) -> Double {
  let tank = Tank()
  tank.level *= x
  tank.level *= x  //~ warning[write-through-class]: the derivative of 'writesTwice(_:)' leaves out this write through the class reference 'tank', so gradients can be wrong in every build; keep the new value in a local variable, or use a struct
  return tank.level  //~ note: the result depends on the value that is read here
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func writesThroughStruct(_ x: Double) -> Double {
  let plant = Plant(tank: Tank())
  plant.tank.level = x * x  //~ warning[write-through-class]: the derivative of 'writesThroughStruct(_:)' leaves out this write through the class reference 'plant', so gradients can be wrong in every build; keep the new value in a local variable, or use a struct
  return plant.tank.level  //~ note: the result depends on the value that is read here
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func overwritesInClosure(_ x: Double) -> Double {
  var value = x
  let reset = { value = 1 }  //~ warning[write-to-capture]: the derivative leaves out this write to the captured variable 'value', so the gradient is wrong; write it outside the closure or 'defer', as in a 'for' loop, or pass it 'inout'
  reset()
  return value * x  //~ note: the result depends on the value that is read here
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func overwritesUnwrapped(_ x: Double) -> Double {
  var value: Double? = x
  value! = 2  //~ warning[write-through-optional]: the derivative leaves out this write through an unwrapped optional in 'value', so the gradient is wrong; assign the whole optional, as in 'x = x! * k'
  return value! * x  //~ note: the result depends on the value that is read here
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func coalescesInLoop(_ x: Double?) -> Double {
  var total = 0.0
  for _ in 0..<2 { total += x ?? 1 }  //~ warning[error-path-crash]: swiftc crashes when it differentiates a call to '??(T?, () throws -> T) -> T', which can throw, in a loop; use 'if let'
  return total
}
