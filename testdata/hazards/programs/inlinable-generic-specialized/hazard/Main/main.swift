// Public reports have Swift 5.8 crash when it specializes the derivative under -O -g.
// The right output is 10.0
// swiftc 6.0 6.3 -O -g: prints 10.0
// options: --compiler-version 5.8

import Lib
import _Differentiation

print(gradient(at: 5.0) { relay($0 * $0) })  //~ warning[inlinable-generic-specialized]: by public reports, Swift 5.8 crashes under '-O -g' when it specializes the derivative of the inlinable generic 'relay(_:)'; remove '@inlinable' there, or register a derivative
