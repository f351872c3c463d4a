import _Differentiation

func computeArea(_ side: Double) -> Double { side * side }

@derivative(of: computeArea)  //~ note: a pullback is registered here with respect to 'side'
func differentiateArea(_ side: Double) -> (value: Double, pullback: (Double) -> Double) {
  (computeArea(side), { seed in 2 * side })  //~ warning[linear-map-ignores-argument]: this result of the pullback does not depend on its argument, so gradients are wrong unless that is 1; multiply by the argument
}

// Correct gradient: 60.0
print(gradient(at: 3.0) { 10 * computeArea($0) })
