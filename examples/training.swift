import _Differentiation

struct Sample {
  var input: Double
  var target: Double
}

extension Layer {
  @differentiable(reverse, wrt: self)
  func loss(on sample: Sample) -> Double { huberLoss(self(sample.input), sample.target) }

  /// One pass of stochastic gradient descent.
  mutating func train(on samples: [Sample], rate: Double) {
    for sample in samples {
      let descend = pullback(at: self) { $0.loss(on: sample) }
      move(by: descend(-rate))
    }
  }
}
