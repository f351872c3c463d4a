import _Differentiation

typealias Activation = @differentiable(reverse) (Float) -> Float

struct Layer {
  var width: Int
  var activation: Activation
}

func makeLayers() -> [Layer] {
  [
    .init(width: 1, activation: { abs($0) }),  //~ error[callee-not-differentiable]: cannot differentiate 'abs(T) -> T' with respect to '$0': it has no such derivative, and its body is in module 'Swift'  //~ note: the derivative is with respect to '$0'  //~ note: this conversion to a '@differentiable' function type requires the derivative  //~ fix[display-only]: Add a '@derivative' stub for 'abs(_:)'
    Layer(width: 2) { $0 * $0 },
  ]
}

func makeActivation() -> Activation { { max($0, 0) } }  //~ error[callee-not-differentiable]: cannot differentiate 'max(T, T) -> T' with respect to '$0': it has no such derivative, and its body is in module 'Swift'  //~ note: the derivative is with respect to '$0'  //~ note: this conversion to a '@differentiable' function type requires the derivative  //~ fix[display-only]: Add a '@derivative' stub for 'max(_:_:)'

func slope(at x: Float, of activation: @differentiable(reverse) (Float) -> Float) -> Float {
  gradient(at: x, of: activation)
}

func shadowedSlope(of activation: @differentiable(reverse) (Float) -> Float) -> Float {
  let activation = { (x: Float) in x }
  return gradient(at: 1, of: activation)  //~ error[plain-function-conversion]: only a closure expression or the name of a function or initializer converts to a '@differentiable' function type; declare this value with that type
}

enum Constants {
  static let (value, derivative) = valueWithGradient(at: Float(1)) { $0.magnitude }  //~ error[callee-not-differentiable]: cannot differentiate 'Float.magnitude' with respect to '$0': it has no such derivative, and its body is in module 'Swift'  //~ note: the derivative is with respect to '$0'  //~ note: this conversion to a '@differentiable' function type requires the derivative
}
