// The right output is 2.0
// swiftc 6.3 -Onone: crashes the compiler

import _Differentiation

protocol Layer: Differentiable {
  @differentiable(reverse)  //~ note: this attribute requests a derivative with respect to '(self, x)'
  func apply(_ x: Double) -> Double
}

struct Scale: Layer {
  var gain = 2.0
  func apply(_ x: Double) -> Double { gain * x }
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func evaluate(_ x: Double) -> Double {
  let layer: any Layer = Scale()
  return layer.apply(x)  //~ warning[existential-self-crash]: swiftc crashes on this call through an existential, because the derivative of 'apply(_:)' is with respect to 'self' too; leave 'self' out of its 'wrt:', or use a generic parameter
}

print(gradient(at: 3, of: evaluate))
