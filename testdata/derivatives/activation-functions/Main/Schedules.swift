import _Differentiation

@differentiable(reverse)  //~ error[no-parameters]: 'defaultLearningRate' has no parameters to differentiate with respect to
func defaultLearningRate() -> Double { 0.001 }

@differentiable(reverse, wrt: base)
func cosineDecay(base: Double, step: Int, total: Int = 1000) -> Double { fatalError() }

@differentiable(reverse)  //~ error[duplicate-differentiable]: another '@differentiable' on 'exponentialDecay(base:rate:step:)' is also with respect to '(base, rate)'; keep one of them  //~ fix[safe]: Remove this attribute
@differentiable(reverse, wrt: (base, rate))  //~ note: the other attribute is here
func exponentialDecay(base: Double, rate: Double, step: Int) -> Double { fatalError() }

@differentiable(reverse)  //~ error[no-result]: 'record(loss:)' has no result to differentiate: it returns nothing, and it has no 'inout' parameter
func record(loss: Double) {}

@differentiable(reverse, wrt: self)  //~ error[wrt-self-without-instance]: 'warmup(_:)' is not a method, so it has no 'self' parameter; remove 'self' from 'wrt:'
func warmup(_ fraction: Double) -> Double { fraction }

@differentiable(reverse)
func blend(_ first: Double?, _ second: Double) -> Double? { first }

struct Plateau {
  var patience: Int
  var factor: Double

  @differentiable(reverse)
  func adjusted(_ rate: Double) -> Double { rate }

  @differentiable(reverse)  //~ error[no-parameters]: 'floorRate' has no parameters to differentiate with respect to, and 'Plateau' does not conform to 'Differentiable'
  func floorRate() -> Double { factor }

  @differentiable(reverse, wrt: 0)
  static func halved(_ rate: Double) -> Double { rate }
}

enum Easing {
  case linear, quadratic

  @differentiable(reverse, wrt: t)
  func sample(at t: Float) -> Float { t }

  @differentiable(reverse)
  static func smoothstep(_ t: Float, from low: Float, to high: Float) -> Float { t }
}
