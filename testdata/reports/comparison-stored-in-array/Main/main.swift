import _Differentiation

@differentiable(reverse, wrt: amounts)
func selectBracket(_ matches: [Bool], _ amounts: [Double]) -> Double {
  matches[0] ? amounts[0] : amounts[1]
}

@differentiable(reverse)  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative
func computeTax(_ income: Double) -> Double {  //~ note: the derivative is with respect to 'income'  //~ note: the derivative is with respect to 'income'
  selectBracket([income < 100, income >= 100], [income * 0.25, income * 0.5])  //~ error[non-differentiable-result]: cannot differentiate 'Comparable.<(Self, Self) -> Bool' with respect to 'income': the result is used, and its type 'Bool' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'  //~ error[non-differentiable-result]: cannot differentiate 'Comparable.>=(Self, Self) -> Bool' with respect to 'income': the result is used, and its type 'Bool' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
}

// Correct gradient: 0.5
print(gradient(at: 200.0, of: computeTax))
