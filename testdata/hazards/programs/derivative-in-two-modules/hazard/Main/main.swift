// Each module runs its own derivative of one function.
// The right output is 7.0 7.0
// swiftc 6.0 6.3 -Onone: prints 100.0 7.0

import Lib
import _Differentiation

@derivative(of: snap)  //~ warning[derivative-in-two-modules]: 'Lib' and 'Main' both register a pullback of 'snap(_:)', and which one runs depends on the caller's module, the link and '-O'; keep one, or register one for a wrapper function
public func vjpSnapAgain(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }

print(gradient(at: 2.0) { snap($0) }, slopeInLib())
