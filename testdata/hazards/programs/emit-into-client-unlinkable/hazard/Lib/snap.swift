import _Differentiation

@_alwaysEmitIntoClient
public func snap(_ x: Double) -> Double { x }  //~ note: this is the original

@_alwaysEmitIntoClient
@derivative(of: snap)
public func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }
