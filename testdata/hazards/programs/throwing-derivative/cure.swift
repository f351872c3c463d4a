// The derivative does not throw.
// swiftc 6.0 -Onone: prints 100.0
// options: --compiler-version 6.0

import _Differentiation

func snap(_ x: Double) -> Double { x }

@derivative(of: snap)
func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }

print(gradient(at: 2.0) { snap($0) })
