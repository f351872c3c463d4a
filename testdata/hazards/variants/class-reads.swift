// Whether a repeated read is wrong depends on the basic blocks. Swift 6.3.1 was run on each shape.
import _Differentiation

final class Tank: Differentiable {
  var level: Double
  var depth: Double = 1
  init(_ level: Double) { self.level = level }
  func pressure(_ x: Double) -> Double { level * x }
  @differentiable(reverse)  //~ note: this attribute requires the derivative
  func square() -> Double { level * level }  //~ warning[repeated-class-read]: the derivative of this read of the class property 'level' counts the gradient of a later use twice; use a struct, or read the property once, into a 'let', after all other uses  //~ note: the gradient through this later use is counted twice
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func calleeReadsLater(_ t: Tank, _ x: Double) -> Double { t.level + t.pressure(x) }  //~ warning[repeated-class-read]: the derivative of this read of the class property 'level' counts the gradient of a later use twice; use a struct, or read the property once, into a 'let', after all other uses  //~ note: the gradient through this later use is counted twice

@differentiable(reverse)
func calleeReadsFirst(_ t: Tank, _ x: Double) -> Double { t.pressure(x) + t.level }

@differentiable(reverse)
func twoProperties(_ t: Tank) -> Double { t.level * t.depth }

@differentiable(reverse)
func twoCopies(_ t: Tank) -> Double {
  let u = t
  return t.level * u.level
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func dominatedBlock(_ t: Tank, _ flag: Bool) -> Double {
  var result = t.level  //~ warning[repeated-class-read]: the derivative of this read of the class property 'level' counts the gradient of a later use twice; use a struct, or read the property once, into a 'let', after all other uses
  if flag { result *= t.level }  //~ note: the gradient through this later use is counted twice
  return result
}

@differentiable(reverse)
func siblingBlocks(_ t: Tank, _ flag: Bool) -> Double {
  var result = 1.0
  if flag { result *= t.level }
  if !flag { result *= t.level }
  return result
}

@differentiable(reverse)
func laterReadInExitBlock(_ t: Tank, _ flag: Bool) -> Double {
  var result = t.level
  if flag { result *= 2 }
  return result * t.level
}

@differentiable(reverse)
func bothInOneBranch(_ t: Tank, _ flag: Bool) -> Double {
  if flag { return t.level * t.level }
  return 0
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func bothInLoop(_ t: Tank) -> Double {
  var result = 1.0
  for _ in 0..<2 { result *= t.level * t.level }  //~ warning[repeated-class-read]: the derivative of this read of the class property 'level' counts the gradient of a later use twice; use a struct, or read the property once, into a 'let', after all other uses  //~ note: the gradient through this later use is counted twice
  return result
}
