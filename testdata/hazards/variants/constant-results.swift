// Swift 6.3.1 was run on each shape.
import _Differentiation

func unusedConstant(_ x: Double) -> (Double, Double) { (2, x * x) }
func withCount(_ x: Double) -> (Int, Double) { (2, x * x) }
func ignore(_ x: Double) -> Double { 2 }
func variedConstant(_ x: Double) -> (Double, Double) { (ignore(x), x * x) }
func passesConstant(_ x: Double, _ y: Double) -> (Double, Double) { (y, x * x) }  //~ warning[constant-result-zeroes-gradient]: this result does not depend on a wrt parameter, so the derivative of 'passesConstant(_:_:)' is zero for its other results too; return a struct, or bind the tuple with 'let' and return that
func scale(_ x: Double, _ total: inout Double) -> Double {
  total *= x
  return 2  //~ warning[constant-result-zeroes-gradient]: this result does not depend on a wrt parameter, so the derivative of 'scale(_:_:)' is zero for its other results too; return a struct, or bind the tuple with 'let' and return that
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func withAttribute(_ x: Double) -> (Double, Double) { (2, x * x) }  //~ warning[constant-result-zeroes-gradient]: this result does not depend on a wrt parameter, so the derivative of 'withAttribute(_:)' is zero for its other results too; return a struct, or bind the tuple with 'let' and return that

@differentiable(reverse)  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative
func caller(_ x: Double) -> Double {
  var total = x
  let (a, b) = variedConstant(x)
  let (c, d) = passesConstant(x, 3)  //~ note: this call needs the derivative of 'passesConstant(_:_:)'
  let factor = scale(x, &total)  //~ note: this call needs the derivative of 'scale(_:_:)'
  return unusedConstant(x).1 + withCount(x).1 + a * b + c * d + factor * total
}
