// The right output is 30.0
// swiftc 6.3 -Onone: prints 6.0

import _Differentiation

func area(_ x: Double, _ k: Double) -> Double { k * x * x }  //~ note: the original uses it here

@derivative(of: area, wrt: x)
func vjpArea(_ x: Double, _ k: Double) -> (value: Double, pullback: (Double) -> Double) {  //~ warning[derivative-ignores-parameter]: this derivative never reads 'k', on which 'area(_:_:)' depends, so differentiated code computes another value; use the parameter as the original does
  (x * x, { 2 * x * $0 })
}

print(gradient(at: 3.0) { area($0, 5) })
