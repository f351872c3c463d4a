import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeResult(_ x: Double) -> Double {
  var total = 0.0
  [1.0, 2.0].forEach { weight in total += weight * x }  //~ warning[write-to-capture]: the derivative leaves out this write to the captured variable 'total', so the gradient is wrong; write it outside the closure or 'defer', as in a 'for' loop, or pass it 'inout'
  return total  //~ note: the result depends on the value that is read here
}

// Correct gradient: 3.0. Swift 6.3.1 prints 0.0.
print(gradient(at: 3, of: computeResult))
