// The right output is 6.0
// swiftc 6.3 -O: crashes the compiler

import _Differentiation

@differentiable(reverse)
func square(_ x: Double) -> Double {
  if x.isNaN { fatalError("not a number") }  //~ note: this can trap
  return [x, x].differentiableReduce(1) { $0 * $1 }  //~ warning[reduce-optimizer-crash]: with '-O', swiftc crashes on a function that calls 'differentiableReduce' and can trap; move this call into a function of its own, or use a loop
}

print(gradient(at: 3, of: square))
