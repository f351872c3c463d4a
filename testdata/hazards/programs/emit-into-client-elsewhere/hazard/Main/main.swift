// The original has no symbol that another file can refer to.
// The right output is 100.0
// swiftc 6.0 -Onone: crashes the compiler
// swiftc 6.3 -Onone: prints 100.0
// options: --compiler-version 6.0

import _Differentiation

@_alwaysEmitIntoClient
@derivative(of: snap)  //~ warning[emit-into-client-elsewhere]: 'snap(_:)' is '@_alwaysEmitIntoClient' and in another file, so before Swift 6.3 this derivative crashes swiftc in a build without '-wmo'; use '@inlinable' on both  //~ fix[unsafe]: Use '@inlinable' on both
public func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }

print(gradient(at: 2.0) { snap($0) })
