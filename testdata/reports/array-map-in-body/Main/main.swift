import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeGrossPrice(_ netPrices: [Double]) -> Double {  //~ note: the derivative is with respect to 'netPrices'
  let grossPrices = netPrices.map { $0 * 1.5 }  //~ error[callee-not-differentiable]: cannot differentiate 'Collection.map((Self.Element) throws(E) -> T) -> [T]' with respect to 'netPrices': it has no such derivative, and its body is in module 'Swift'  //~ fix[unsafe]: Call 'differentiableMap'
  return grossPrices[0] + grossPrices[1]
}

// Correct gradient: [1.5, 1.5]
print(gradient(at: [10.0, 20.0], of: computeGrossPrice))
