// One module registers the derivative.
// swiftc 6.0 6.3 -Onone: prints 7.0 7.0

import Lib
import _Differentiation

print(gradient(at: 2.0) { snap($0) }, slopeInLib())
