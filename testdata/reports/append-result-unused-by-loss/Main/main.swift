import _Differentiation

struct Flight: Differentiable {
  var history: [Double]
  var altitude: Double
}

@differentiable(reverse)
func simulateFlight(_ climb: Double) -> Flight {
  var history: [Double] = []
  var altitude = 0.0
  for _ in 0..<2 {
    altitude += climb
    history.append(altitude)  //~ note: the pullback of this call traps
  }
  return Flight(history: history, altitude: altitude)
}

// Correct gradient: 2.0
print(gradient(at: 4.0) { simulateFlight($0).altitude })  //~ warning[empty-tangent-trap]: the pullback of 'simulateFlight(Double) -> Flight' traps when the result does not depend on the array, whose tangent is then empty; append with '+= [element]'  //~ note: a path to here does not use the array  //~ note: this conversion to a '@differentiable' function type requires the derivative
