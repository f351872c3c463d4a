// The corrected form.
// swiftc 6.3 -Onone: prints 30.0

import _Differentiation

func area(_ x: Double, _ k: Double) -> Double { k * x * x }

@derivative(of: area, wrt: x)
func vjpArea(_ x: Double, _ k: Double) -> (value: Double, pullback: (Double) -> Double) {
  (k * x * x, { 2 * k * x * $0 })
}

print(gradient(at: 3.0) { area($0, 5) })
