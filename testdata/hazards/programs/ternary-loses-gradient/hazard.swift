// The right output is 6.0
// swiftc 6.3 -Onone: prints 3.0

import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func signedSquare(_ x: Double) -> Double { (x > 0 ? x : -x) * x }  //~ warning[ternary-loses-gradient]: when this operator selects 'x', the gradient through the later uses of 'x' is lost; use an 'if' expression or statement  //~ note: this use comes later

print(gradient(at: 3, of: signedSquare))
