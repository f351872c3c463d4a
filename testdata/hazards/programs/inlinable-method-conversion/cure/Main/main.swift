// The corrected form.
// swiftc 6.3 -O: prints 3.0

import Lib

print(sum([1, 2]))
