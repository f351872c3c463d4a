// The property without a tangent comes last.
// swiftc 6.0 6.3 -Onone: prints 2.0

import _Differentiation

struct Mixer: Differentiable {
  var bass: Double
  var treble: Double
  @noDerivative var channel: Int
}

@differentiable(reverse)
func loudness(_ bass: Double) -> Double {
  let mixer = Mixer(bass: bass, treble: 1, channel: 1)
  return 2 * mixer.bass + 5 * mixer.treble
}

print(gradient(at: 3.0, of: loudness))
