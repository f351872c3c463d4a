// Tangents are matched with the wrong properties after one that has none.
// The right output is 2.0
// swiftc 6.0 -Onone: crashes the compiler
// swiftc 6.3 -Onone: prints 5.0

import _Differentiation

struct Mixer: Differentiable {
  @noDerivative var channel: Int  //~ note: this property has no tangent, and a later one has
  var bass: Double
  var treble: Double
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func loudness(_ bass: Double) -> Double {
  let mixer = Mixer(channel: 1, bass: bass, treble: 1)  //~ warning[memberwise-initializer]: differentiating the memberwise initializer of 'Mixer' gives a wrong gradient or crashes swiftc in every build; declare 'channel' after the differentiable properties, or write the initializer
  return 2 * mixer.bass + 5 * mixer.treble
}

print(gradient(at: 3.0, of: loudness))
