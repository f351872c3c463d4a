// The corrected form.
// swiftc 6.3 -Onone: prints 60.0

import _Differentiation

func area(_ x: Double) -> Double { x * x }

@derivative(of: area, wrt: x)
func vjpArea(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
  (x * x, { seed in 2 * x * seed })
}

print(gradient(at: 3.0) { 10 * area($0) })
