import _Differentiation

// An instruction that is given a useful class instance, generic value or variable makes its other
// operands useful.
class Logger {
  func log(_ x: Double) {}
  @differentiable(reverse) func pass(_ x: Double) -> Double { x }
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func sharesInstance(_ x: Double, logger: Logger) -> Double {  //~ note: the derivative is with respect to 'x'
  logger.log(abs(x))  //~ error[callee-not-differentiable]: cannot differentiate 'abs(T) -> T' with respect to 'x': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'abs(_:)'
  return logger.pass(x)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func sharesVariable(_ x: Double) -> Double {  //~ note: the derivative is with respect to 'x'
  var value = x
  let magnitude = abs(x)  //~ error[callee-not-differentiable]: cannot differentiate 'abs(T) -> T' with respect to 'x': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'abs(_:)'
  defer { print(value, magnitude) }
  value *= 2
  return value
}

// A tuple varies as a whole in a `let`, and by element in a `var`.
@differentiable(reverse)  //~ note: this attribute requires the derivative
func readsConstantTuple(_ x: Double) -> Double {  //~ note: the derivative is with respect to 'x'
  let pair = (x, 1)  //~ note: 'pair' is derived from 'x'
  return pair.0 * Double(pair.1)  //~ error[non-differentiable-argument]: cannot differentiate 'Double.init(Int)': the active argument 'pair.1' has the non-differentiable type 'Int'
}

@differentiable(reverse)
func readsVariableTuple(_ x: Double) -> Double {
  var pair = (x, 1)
  pair.0 *= 2
  return pair.0 * Double(pair.1)
}

// Each cause is reported, and no consequence of one.
@differentiable(reverse)  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative
func hasThreeCauses(_ values: [Double]) -> Double {  //~ note: the derivative is with respect to 'values'  //~ note: the derivative is with respect to 'values'  //~ note: the derivative is with respect to 'values'
  let count = values.count  //~ error[non-differentiable-result]: cannot differentiate 'Array.count' with respect to 'values': the result is used, and its type 'Int' is not differentiable  //~ fix[safe]: Wrap it in 'withoutDerivative(at:)'
  let row = Int(values[0])  //~ error[non-differentiable-result]: cannot differentiate 'Int.init(Double)' with respect to 'values[0]': the result is used, and its type 'Int' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
  return abs(values[1]) * Double(count + row)  //~ error[callee-not-differentiable]: cannot differentiate 'abs(T) -> T' with respect to 'values[1]': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'abs(_:)'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func hasBarrierElement(_ x: Double) -> Double { [withoutDerivative(at: x), x][1] }  //~ error[callee-not-differentiable]: cannot differentiate 'withoutDerivative(at: T) -> T': it is no barrier as an element of an active array literal; bind its result with 'let' first  //~ note: the derivative is with respect to 'x'

@propertyWrapper struct Parameter<Value: Differentiable>: Differentiable { var wrappedValue: Value }

struct Wrapped: Differentiable {  //~ error[callee-not-differentiable]: cannot differentiate 'Wrapped.init(gain: Double, bias: Double)': it stores the wrapper of 'gain', which the tangent lacks; write the initializer and register a '@derivative'
  @Parameter var gain: Double
  var bias: Double
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func initializesWrapper(_ x: Double) -> Double { Wrapped(gain: 1, bias: x).bias }  //~ note: this call needs its derivative  //~ note: the derivative is with respect to 'x'

@differentiable(reverse)
func readsWrapper(_ wrapped: Wrapped) -> Double { wrapped.gain }
