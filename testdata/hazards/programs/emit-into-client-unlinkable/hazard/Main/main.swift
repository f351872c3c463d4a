// The library does not export the derivative.
// The right output is 100.0
// swiftc 6.0 -Onone: fails to link
// swiftc 6.3 -Onone: prints 100.0
// options: --compiler-version 6.0

import Lib
import _Differentiation

print(gradient(at: 2.0) { snap($0) })  //~ warning[emit-into-client-unlinkable]: before Swift 6.3 'Lib' does not export the derivative of its '@_alwaysEmitIntoClient' function 'snap(_:)', so a '-Onone' build fails to link; use '@inlinable' there
