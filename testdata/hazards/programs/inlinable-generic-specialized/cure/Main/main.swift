// The function is not @inlinable.
// swiftc 6.0 6.3 -O -g: prints 10.0
// options: --compiler-version 5.8

import Lib
import _Differentiation

print(gradient(at: 5.0) { relay($0 * $0) })
