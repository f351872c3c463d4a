import _Differentiation

struct Recipe: Differentiable {
  var flour: Double
  var sugar: Double
}

@differentiable(reverse, wrt: recipe)  //~ note: this attribute requires the derivative
func computeCost(_ recipe: Recipe, ingredient: KeyPath<Recipe, Double>) -> Double {  //~ note: the derivative is with respect to 'recipe'
  recipe[keyPath: ingredient] * 4  //~ error[callee-not-differentiable]: cannot differentiate a key path subscript with respect to 'recipe': the standard library has no derivative for it
}

// Correct gradient: flour 0.0, sugar 4.0
print(gradient(at: Recipe(flour: 1, sugar: 2)) { computeCost($0, ingredient: \.sugar) })
