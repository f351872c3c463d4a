// The module file is written without a derivative that an inlinable caller needs.
// The right output is 200.0
// swiftc 6.0 -Onone: crashes the compiler
// swiftc 6.3 -Onone: prints 200.0
// options: --compiler-version 6.0

import Lib
import _Differentiation

print(gradient(at: 2.0, of: twice))
