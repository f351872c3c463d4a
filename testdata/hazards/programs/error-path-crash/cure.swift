// The corrected form.
// swiftc 6.3 -Onone: prints 12.0

import _Differentiation

struct DomainError: Error {}

func square(_ x: Double) throws -> Double {
  if x < 0 { throw DomainError() }
  return x * x
}

func forceSquare(_ x: Double) -> Double { try! square(x) }

@differentiable(reverse)
func total(_ x: Double) -> Double {
  var sum = 0.0
  for _ in 0..<2 { sum += forceSquare(x) }
  return sum
}

print(gradient(at: 3, of: total))
