// A synchronous function cannot call an asynchronous derivative.
// The right output is 100.0
// swiftc 6.0 6.3 -Onone: crashes the compiler

import _Differentiation

func snap(_ x: Double) -> Double { x }  //~ note: this is the original

@derivative(of: snap)  //~ warning[derivative-effects]: this derivative is 'async' and 'snap(_:)' is not, which crashes swiftc in a '-Onone' build; give it the original's effects
func vjpSnap(_ x: Double) async -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }

print(gradient(at: 2.0) { snap($0) })
