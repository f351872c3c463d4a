import _Differentiation

protocol Stage: Differentiable {
  @differentiable(reverse)
  func amplifySignal(_ signal: Double) -> Double
}

struct Preamp: Stage {
  var gain = 2.0
  @differentiable(reverse)
  func amplifySignal(_ signal: Double) -> Double { signal * gain }
}

struct Amplifier: Stage {
  let preamp = Preamp()  //~ warning[property-is-constant]: 'preamp' is excluded from 'TangentVector', because 'move(by:)' cannot mutate a 'let'; make it a 'var' or mark it '@noDerivative'  //~ fix[display-only]: Add '@noDerivative'  //~ fix[display-only]: Make it a 'var'
  @differentiable(reverse, wrt: (self, signal))
  func amplifySignal(_ signal: Double) -> Double { preamp.amplifySignal(signal) }
}

// Correct gradient: preamp.gain 3.0
print(gradient(at: Amplifier()) { $0.amplifySignal(3) })
