// The default is a public global function.
// swiftc 6.0 6.3 -Onone: prints 6.0
// swiftc 6.3 -O -wmo: prints 6.0

import Lib

print(slope())
