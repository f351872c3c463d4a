// Both files emit the derivative, and the link keeps the first.
// The right output is 100.0
// swiftc 6.3 -Onone: prints 1.0
// swiftc 6.3 -O -wmo: prints 100.0

import _Differentiation

print(gradient(at: 2.0) { snap($0) })
