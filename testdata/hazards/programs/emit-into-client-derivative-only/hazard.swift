// A later compiler refuses a derivative that alone is emitted into clients.
// The right output is 100.0
// swiftc 6.0 -Onone: prints 100.0
// swiftc 6.3 -Onone: error: either both or none of derivative and original function must have @alwaysEmitIntoClient attribute
// options: --compiler-version 6.0

import _Differentiation

public func snap(_ x: Double) -> Double { x }  //~ note: this is the original

@_alwaysEmitIntoClient
@derivative(of: snap)  //~ warning[emit-into-client-one-sided]: of 'snap(_:)' and its derivative, only the derivative is '@_alwaysEmitIntoClient', which is an error from Swift 6.3; use '@inlinable' on both  //~ fix[unsafe]: Use '@inlinable' on both
public func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }

print(gradient(at: 2.0) { snap($0) })
