// The right output is 12.0
// swiftc 6.3 -Onone: prints 0.0

import _Differentiation

func measure(_ x: Double) -> (area: Double, density: Double) { (x * x, 2) }  //~ warning[constant-result-zeroes-gradient]: this result does not depend on a wrt parameter, so the derivative of 'measure(_:)' is zero for its other results too; return a struct, or bind the tuple with 'let' and return that

@differentiable(reverse)  //~ note: this attribute requires the derivative
func mass(_ x: Double) -> Double {
  let (area, density) = measure(x)  //~ note: this call needs the derivative of 'measure(_:)'
  return area * density
}

print(gradient(at: 3, of: mass))
