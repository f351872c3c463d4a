import _Differentiation

struct Series<Sample: Differentiable>: Differentiable {  //~ error[incomplete-differentiable]: 'Series' does not conform to 'Differentiable': its tangent 'Series<Sample.TangentVector>' must conform to 'AdditiveArithmetic'
  typealias TangentVector = Series<Sample.TangentVector>
  var samples: [Sample]

  @differentiable(reverse)  //~ error[result-not-differentiable]: the result of 'init(samples:)' cannot be differentiated, because 'Series<Sample>' has no valid 'TangentVector'
  init(samples: [Sample]) { self.samples = samples }

  mutating func move(by offset: TangentVector) { samples.move(by: .init(offset.samples)) }
}
