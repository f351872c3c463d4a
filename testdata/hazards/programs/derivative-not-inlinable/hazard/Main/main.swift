// The module file is written without the derivative, so one is made from the body.
// The right output is 100.0
// swiftc 6.0 -O: prints 1.0
// swiftc 6.3 -O: prints 100.0
// options: --compiler-version 6.0

import Lib
import _Differentiation

print(gradient(at: 2.0) { snap($0) })
