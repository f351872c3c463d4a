import _Differentiation

@differentiable(reverse, wrt: rate)  //~ note: this attribute requires the derivative
func convertPrices(_ prices: [Double], rate: Double) -> [Double] {  //~ note: the derivative is with respect to 'rate'
  prices.map { $0 * rate }  //~ error[non-differentiable-argument]: cannot differentiate 'Collection.map((Self.Element) throws(E) -> T) -> [T]': this closure captures 'rate', and a closure has no tangent
}

// Correct gradient: 4.0
print(gradient(at: 2.0) { convertPrices([3, 4], rate: $0)[1] })
