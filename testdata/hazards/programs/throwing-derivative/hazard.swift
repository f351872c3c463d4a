// A function that does not throw cannot call a derivative that does.
// The right output is 100.0
// swiftc 6.0 -Onone: crashes the compiler
// options: --compiler-version 6.0

import _Differentiation

func snap(_ x: Double) -> Double { x }  //~ note: this is the original

@derivative(of: snap)  //~ warning[derivative-effects]: this derivative throws and 'snap(_:)' does not, which crashes swiftc in a '-Onone' build; give it the original's effects
func vjpSnap(_ x: Double) throws -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }

print(gradient(at: 2.0) { snap($0) })
