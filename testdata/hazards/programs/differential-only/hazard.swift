// Reverse mode does not use a differential.
// The right output is 100.0
// swiftc 6.0 6.3 -Onone: prints 1.0
// swiftc 6.3 -Onone -g: error: function is not differentiable

import _Differentiation

func snap(_ x: Double) -> Double { x }  //~ note: this is the original

@derivative(of: snap)  //~ warning[differential-only]: gradients ignore a differential and differentiate the body of 'snap(_:)', and a debug build fails; register a pullback as well, in this file
func jvpSnap(_ x: Double) -> (value: Double, differential: (Double) -> Double) { (x, { 100 * $0 }) }

print(gradient(at: 2.0) { snap($0) })
