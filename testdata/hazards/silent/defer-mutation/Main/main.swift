import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeResult(_ x: Double) -> Double {
  var result = x
  do {
    defer { result *= 2 }  //~ warning[write-to-capture]: the derivative leaves out this write to the captured variable 'result', so the gradient is wrong; write it outside the closure or 'defer', as in a 'for' loop, or pass it 'inout'
    result += 1
  }
  return result  //~ note: the result depends on the value that is read here
}

// Correct gradient: 2.0. Swift 6.3.1 prints 1.0.
print(gradient(at: 3, of: computeResult))
