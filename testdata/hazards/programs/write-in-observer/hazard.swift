// The right output is 6.0
// swiftc 6.3 -Onone: prints 0.0

import _Differentiation

struct Square: Differentiable {
  var side = 1.0 { didSet { area = side * side } }  //~ note: the call leads to this write
  var area = 1.0
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func area(_ x: Double) -> Double {
  var square = Square()
  square.side = x  //~ warning[write-in-observer]: the derivative leaves out what this property observer writes to 'square', so the gradient is wrong; do both writes in a mutating method
  return square.area  //~ note: the result depends on the value that is read here
}

print(gradient(at: 3, of: area))
