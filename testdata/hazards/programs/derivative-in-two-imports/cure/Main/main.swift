// One module registers the derivative.
// swiftc 6.0 6.3 -Onone: prints 100.0

import Base
import Fine
import _Differentiation

print(gradient(at: 2.0) { snap($0) })
