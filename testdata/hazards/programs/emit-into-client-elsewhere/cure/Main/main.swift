// Both functions are @inlinable.
// swiftc 6.0 6.3 -Onone: prints 100.0
// options: --compiler-version 6.0

import _Differentiation

@inlinable
@derivative(of: snap)
public func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }

print(gradient(at: 2.0) { snap($0) })
