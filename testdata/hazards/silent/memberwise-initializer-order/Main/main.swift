import _Differentiation

struct Mixer: Differentiable {
  @noDerivative var channel: Int  //~ note: this property has no tangent, and a later one has
  var bass: Double
  var treble: Double
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeResult(_ x: Double) -> Double {
  let mixer = Mixer(channel: 1, bass: x, treble: 1)  //~ warning[memberwise-initializer]: differentiating the memberwise initializer of 'Mixer' gives a wrong gradient or crashes swiftc in every build; declare 'channel' after the differentiable properties, or write the initializer
  return 2 * mixer.bass + 5 * mixer.treble
}

// Correct gradient: 2.0. Swift 6.3.1 prints 5.0.
print(gradient(at: 3, of: computeResult))
