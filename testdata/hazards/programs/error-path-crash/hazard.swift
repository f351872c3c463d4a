// The right output is 12.0
// swiftc 6.3 -Onone: crashes the compiler

import _Differentiation

struct DomainError: Error {}

func square(_ x: Double) throws -> Double {
  if x < 0 { throw DomainError() }
  return x * x
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func total(_ x: Double) -> Double {
  var sum = 0.0
  for _ in 0..<2 { sum += try! square(x) }  //~ warning[error-path-crash]: swiftc crashes when it differentiates a call to 'square(Double) -> Double', which can throw, in a loop; move the call into a function of its own that uses 'try!'
  return sum
}

print(gradient(at: 3, of: total))
