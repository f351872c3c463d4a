import _Differentiation

@differentiable(reverse, wrt: rate)
func compound(_ rate: Double, years: Int) -> Double {
  var total = 1.0
  for _ in 0..<years { total *= 1 + rate }
  return total
}
