import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeResult(_ x: Double) -> Double {  //~ note: the derivative is with respect to 'x'
  return [1.0, 2.0].map { $0 * x }[1]  //~ error[non-differentiable-argument]: cannot differentiate 'Collection.map((Self.Element) throws(E) -> T) -> [T]': this closure captures 'x', and a closure has no tangent
}

// Correct gradient: 2.0. Swift 6.3.1 crashes in the differentiation pass.
print(gradient(at: 3, of: computeResult))
