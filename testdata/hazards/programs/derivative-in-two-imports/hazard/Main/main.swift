// Two imported modules register one derivative, and the link chooses.
// The right output is 100.0
// swiftc 6.0 6.3 -Onone: prints 7.0

import Base
import Coarse
import Fine  //~ warning[derivative-in-two-modules]: 'Coarse' and 'Fine' both register a pullback of 'snap(_:)', and which one runs depends on the caller's module, the link and '-O'; keep one, or register one for a wrapper function
import _Differentiation

print(gradient(at: 2.0) { snap($0) })
