// The right output is 3.0
// swiftc 6.3 -Onone: prints 0.0

import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func total(_ x: Double) -> Double {
  var sum = 0.0
  [1.0, 2.0].forEach { sum += $0 * x }  //~ warning[write-to-capture]: the derivative leaves out this write to the captured variable 'sum', so the gradient is wrong; write it outside the closure or 'defer', as in a 'for' loop, or pass it 'inout'
  return sum  //~ note: the result depends on the value that is read here
}

print(gradient(at: 3, of: total))
