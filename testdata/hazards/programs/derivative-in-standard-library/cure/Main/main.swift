// The derivative belongs to a wrapper.
// swiftc 6.0 6.3 -Onone: prints (100.0, 100.0)
// swiftc 6.3 -O: prints (100.0, 100.0)

import _Differentiation

print(gradient(at: 2.0, 3.0) { Double.product($0, $1) })
