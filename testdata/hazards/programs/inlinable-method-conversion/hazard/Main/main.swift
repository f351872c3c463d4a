// The right output is 3.0
// swiftc 6.3 -O: error: function has wrong linkage to be called from sum(_:)

import Lib

print(sum([1, 2]))
