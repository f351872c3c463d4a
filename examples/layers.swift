import _Differentiation

/// A function with parameters to learn.
protocol Layer: Differentiable {
  @differentiable(reverse)
  func callAsFunction(_ input: Double) -> Double
}

struct Affine: Layer {
  var weight: Double
  var bias: Double

  @differentiable(reverse)
  func callAsFunction(_ input: Double) -> Double { weight * input + bias }
}

/// Two layers, with a leaky rectifier between them.
struct Stack<First: Layer, Second: Layer>: Layer {
  var first: First
  var second: Second
  @noDerivative var leak = 0.1

  @differentiable(reverse)
  func callAsFunction(_ input: Double) -> Double {
    second(rectify(first(input), leak: leak))
  }
}
