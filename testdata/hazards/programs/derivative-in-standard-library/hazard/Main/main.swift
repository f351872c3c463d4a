// The optimizer chooses the standard library's derivative in other files.
// The right output is (100.0, 100.0)
// swiftc 6.0 6.3 -Onone: prints (100.0, 100.0)
// swiftc 6.3 -O: prints (3.0, 2.0)

import _Differentiation

print(gradient(at: 2.0, 3.0) { $0 * $1 })
