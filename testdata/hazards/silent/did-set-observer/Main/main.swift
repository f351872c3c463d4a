import _Differentiation

struct Square: Differentiable {
  var side: Double {
    didSet { area = side * side }  //~ note: the call leads to this write
  }
  var area: Double
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeResult(_ x: Double) -> Double {
  var square = Square(side: 1, area: 1)
  square.side = x  //~ warning[write-in-observer]: the derivative leaves out what this property observer writes to 'square', so the gradient is wrong; do both writes in a mutating method
  return square.area  //~ note: the result depends on the value that is read here
}

// Correct gradient: 6.0. Swift 6.3.1 prints 0.0.
print(gradient(at: 3, of: computeResult))
