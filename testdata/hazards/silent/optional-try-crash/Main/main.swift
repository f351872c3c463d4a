import _Differentiation

struct DomainError: Error {}

func squareChecked(_ x: Double) throws -> Double {
  if x < 0 { throw DomainError() }
  return x * x
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeResult(_ x: Double) -> Double {
  return (try? squareChecked(x)) ?? 0  //~ warning[error-path-crash]: swiftc crashes when it differentiates a call to 'squareChecked(Double) -> Double', which can throw, under 'try?'; move the call into a function of its own that uses 'try!'
}

// Correct gradient: 6.0. Swift 6.3.1 passes -emit-sil and crashes later in compilation.
print(gradient(at: 3, of: computeResult))
