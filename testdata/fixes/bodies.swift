import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative
func computeMean(_ values: [Double]) -> Double { values.reduce(0, +) / Double(values.count) }  //~ error[callee-not-differentiable]: cannot differentiate 'Sequence.reduce(Result, (Result, Self.Element) throws -> Result) -> Result' with respect to 'values': it has no such derivative, and its body is in module 'Swift'  //~ note: the derivative is with respect to 'values'  //~ fix[unsafe]: Call 'differentiableReduce'  //~ error[non-differentiable-result]: cannot differentiate 'Array.count' with respect to 'values': the result is used, and its type 'Int' is not differentiable  //~ note: the derivative is with respect to 'values'  //~ fix[safe]: Wrap it in 'withoutDerivative(at:)'

@differentiable(reverse)  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative
func computeProduct(_ values: [Double]) -> Double {  //~ note: the derivative is with respect to 'values'  //~ note: the derivative is with respect to 'values'
  var product = 1.0
  for value in values {  //~ error[active-iteration]: cannot differentiate a loop over 'values', whose iterator is not differentiable; loop over its indices  //~ fix[unsafe]: Loop over the indices
    product *= value
  }
  for index in values.indices { product += values[index] }  //~ error[non-differentiable-result]: cannot differentiate 'RandomAccessCollection.indices' with respect to 'values': the result is used, and its type 'Range<Int>' is not differentiable  //~ fix[safe]: Wrap it in 'withoutDerivative(at:)'
  return product
}

@differentiable(reverse)  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative
func computeSquares(_ values: [Double]) -> Double {  //~ note: the derivative is with respect to 'values'  //~ note: the derivative is with respect to 'values'  //~ note: the derivative is with respect to 'values'
  let squares = values.map { $0 * $0 }  //~ error[callee-not-differentiable]: cannot differentiate 'Collection.map((Self.Element) throws(E) -> T) -> [T]' with respect to 'values': it has no such derivative, and its body is in module 'Swift'  //~ fix[unsafe]: Call 'differentiableMap'  //~ note: 'squares' is derived from 'values'
  var total = 0.0
  for square in squares { total += square }  //~ error[active-iteration]: cannot differentiate a loop over 'squares', whose iterator is not differentiable; loop over its indices  //~ fix[unsafe]: Loop over the indices
  return total * Double(Int(values[0]))  //~ error[non-differentiable-result]: cannot differentiate 'Int.init(Double)' with respect to 'values[0]': the result is used, and its type 'Int' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
}

func matchesFiniteDifferences(_ f: @differentiable(reverse) ([Double]) -> Double) -> Bool {
  let estimate = (f([1.500001, 2]) - f([1.499999, 2])) / 0.000002
  return abs(gradient(at: [1.5, 2], of: f)[0] - estimate) < 1e-5
}

print(matchesFiniteDifferences(computeMean), matchesFiniteDifferences(computeProduct), matchesFiniteDifferences(computeSquares))
