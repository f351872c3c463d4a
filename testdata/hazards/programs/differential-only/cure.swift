// There is a pullback as well.
// swiftc 6.0 6.3 -Onone: prints 100.0
// swiftc 6.3 -Onone -g: prints 100.0

import _Differentiation

func snap(_ x: Double) -> Double { x }

@derivative(of: snap)
func jvpSnap(_ x: Double) -> (value: Double, differential: (Double) -> Double) { (x, { 100 * $0 }) }

@derivative(of: snap)
func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }

print(gradient(at: 2.0) { snap($0) })
