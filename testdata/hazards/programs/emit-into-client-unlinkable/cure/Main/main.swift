// Both functions are @inlinable.
// swiftc 6.0 6.3 -Onone: prints 100.0
// options: --compiler-version 6.0

import Lib
import _Differentiation

print(gradient(at: 2.0) { snap($0) })
