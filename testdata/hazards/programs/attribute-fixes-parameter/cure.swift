// An overload takes the concrete type.
// swiftc 6.0 6.3 -Onone: prints 6.0

import _Differentiation

func square<T: Numeric>(_ x: T) -> T { x * x }

@differentiable(reverse)
func square(_ x: Double) -> Double { x * x }

print(gradient(at: 3.0) { square($0) })
