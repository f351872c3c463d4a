// The corrected form.
// swiftc 6.3 -Onone: prints 2.0

import _Differentiation

protocol Layer: Differentiable {
  @differentiable(reverse, wrt: x)
  func apply(_ x: Double) -> Double
}

struct Scale: Layer {
  var gain = 2.0
  func apply(_ x: Double) -> Double { gain * x }
}

@differentiable(reverse)
func evaluate(_ x: Double) -> Double {
  let layer: any Layer = Scale()
  return layer.apply(x)
}

print(gradient(at: 3, of: evaluate))
