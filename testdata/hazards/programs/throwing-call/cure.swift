// The caller has a pullback.
// swiftc 6.0 6.3 -Onone: prints 6.0
// options: --compiler-version 6.0

import _Differentiation

func check(_ x: Double) throws {}

func square(_ x: Double) throws -> Double {
  try check(x)
  return x * x
}

@differentiable(reverse)
func energy(_ x: Double) -> Double { try! square(x) }

@derivative(of: energy)
func vjpEnergy(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
  (energy(x), { 2 * x * $0 })
}

print(gradient(at: 3.0, of: energy))
