import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeOutflow(_ rainfall: Double) -> Double {  //~ note: the derivative is with respect to 'rainfall'
  var levels = [Double](repeating: 1, count: 3)
  for index in 1..<3 {
    levels[index] = levels[index - 1] * rainfall  //~ error[callee-not-differentiable]: cannot differentiate 'Array.subscript(Int)._modify' with respect to 'levels': it has no such derivative, and its body is in module 'Swift'  //~ note: 'levels' is derived from 'rainfall'
  }
  return levels[2]
}

// Correct gradient: 6.0
print(gradient(at: 3.0, of: computeOutflow))
