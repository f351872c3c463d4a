// The corrected form.
// swiftc 6.3 -Onone: prints 6.0

import _Differentiation

struct Square: Differentiable {
  var side = 1.0
  var area = 1.0
  mutating func resize(to length: Double) {
    side = length
    area = length * length
  }
}

@differentiable(reverse)
func area(_ x: Double) -> Double {
  var square = Square()
  square.resize(to: x)
  return square.area
}

print(gradient(at: 3, of: area))
