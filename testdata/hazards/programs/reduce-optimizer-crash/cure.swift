// The corrected form.
// swiftc 6.3 -O: prints 6.0

import _Differentiation

func product(_ factors: [Double]) -> Double { factors.differentiableReduce(1) { $0 * $1 } }

@differentiable(reverse)
func square(_ x: Double) -> Double {
  if x.isNaN { fatalError("not a number") }
  return product([x, x])
}

print(gradient(at: 3, of: square))
