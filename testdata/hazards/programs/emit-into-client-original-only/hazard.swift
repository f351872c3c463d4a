// The derivative is not serialized with its original.
// The right output is 100.0
// swiftc 6.0 -Onone: crashes the compiler
// options: --compiler-version 6.0

import _Differentiation

@_alwaysEmitIntoClient
public func snap(_ x: Double) -> Double { x }  //~ note: this is the original

@derivative(of: snap)  //~ warning[emit-into-client-one-sided]: of 'snap(_:)' and its derivative, only the original is '@_alwaysEmitIntoClient', which crashes swiftc in every build; use '@inlinable' on both  //~ fix[unsafe]: Use '@inlinable' on both
public func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }

print(gradient(at: 2.0) { snap($0) })
