// A client cannot reach the derivative of a closure in a default argument.
// The right output is 6.0
// swiftc 6.0 -Onone: error: function is not differentiable
// swiftc 6.3 -Onone: crashes the compiler
// swiftc 6.3 -O -wmo: error: function has wrong linkage to be called from slope(of:)

import Lib

print(slope())
