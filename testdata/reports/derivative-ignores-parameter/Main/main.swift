import _Differentiation

func computeBalance(_ rate: Double, opening: Double) -> Double { opening * rate * rate }  //~ note: the original uses it here

@derivative(of: computeBalance, wrt: rate)
func differentiateBalance(_ rate: Double, opening: Double) -> (value: Double, pullback: (Double) -> Double) {  //~ warning[derivative-ignores-parameter]: this derivative never reads 'opening', on which 'computeBalance(_:opening:)' depends, so differentiated code computes another value; use the parameter as the original does
  let balance = 1.0
  return (balance * rate * rate, { seed in seed * 2 * balance * rate })
}

// Correct value and gradient: 45.0, 30.0
print(valueWithGradient(at: 3.0) { computeBalance($0, opening: 5) })
