// The right output is 6.0
// swiftc 6.3 -Onone: prints 3.0

import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func square(_ x: Double) -> Double {
  let first: Double? = x
  let factors = [first ?? 0, x]  //~ warning[array-element-dropped]: the derivative takes this call to '??(T?, () throws -> T) -> T' for a constant, because it is generic, can throw and is an element of an array literal; bind its result with 'let' first  //~ note: the result depends on this array
  return factors[0] * factors[1]
}

print(gradient(at: 3, of: square))
