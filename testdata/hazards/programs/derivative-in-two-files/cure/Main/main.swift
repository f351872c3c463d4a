// The @derivative alone makes the function differentiable.
// swiftc 6.0 6.3 -Onone: prints 100.0
// swiftc 6.0 6.3 -O -wmo: prints 100.0

import _Differentiation

print(gradient(at: 2.0) { snap($0) })
