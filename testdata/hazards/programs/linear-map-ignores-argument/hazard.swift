// The right output is 60.0
// swiftc 6.3 -Onone: prints 6.0

import _Differentiation

func area(_ x: Double) -> Double { x * x }

@derivative(of: area, wrt: x)  //~ note: a pullback is registered here with respect to 'x'
func vjpArea(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
  (x * x, { _ in 2 * x })  //~ warning[linear-map-ignores-argument]: this result of the pullback does not depend on its argument, so gradients are wrong unless that is 1; multiply by the argument
}

print(gradient(at: 3.0) { 10 * area($0) })
