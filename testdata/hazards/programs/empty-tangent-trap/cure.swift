// The corrected form.
// swiftc 6.3 -Onone: prints 2.0

import _Differentiation

@differentiable(reverse)
func pick(_ x: Double) -> Double {
  var history = [0.0]
  history += [x]
  return x > 10 ? history[1] : 2 * x
}

print(gradient(at: 3, of: pick))
