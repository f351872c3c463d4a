// Both files emit the derivative.
// The right output is 100.0
// swiftc 6.0 6.3 -Onone: fails to link
// swiftc 6.0 6.3 -O -wmo: prints 100.0

import _Differentiation

print(gradient(at: 2.0) { snap($0) })
