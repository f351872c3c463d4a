// The elements of a tuple that is the subject of a `switch` share their activity.
import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func bindsElement(_ x: Double) -> Double {  //~ note: the derivative is with respect to 'x'
  switch (Int(x), x * x) {  //~ error[non-differentiable-result]: cannot differentiate 'Int.init(Double)' with respect to 'x': the result is used, and its type 'Int' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
  case (0, let square): return square
  default: return x
  }
}

@differentiable(reverse)
func bindsNothing(_ x: Double) -> Double {
  switch (Int(x), x * x) {
  case (0, _): return 2 * x
  default: return x
  }
}

@differentiable(reverse)
func matchesInCondition(_ x: Double) -> Double {
  if case (0, let square) = (Int(x), x * x) { return square }
  return x
}
