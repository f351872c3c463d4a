// The corrected form.
// swiftc 6.3 -Onone: prints 6.0

import _Differentiation

func slope(_ x: Double) -> Double { gradient(at: x) { $0 * $0 } }

print(slope(3))
