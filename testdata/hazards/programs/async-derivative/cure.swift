// The derivative is synchronous.
// swiftc 6.0 6.3 -Onone: prints 100.0

import _Differentiation

func snap(_ x: Double) -> Double { x }

@derivative(of: snap)
func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }

print(gradient(at: 2.0) { snap($0) })
