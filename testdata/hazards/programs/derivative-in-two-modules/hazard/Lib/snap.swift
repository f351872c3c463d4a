import _Differentiation

public func snap(_ x: Double) -> Double { x }

@derivative(of: snap)  //~ note: a pullback is registered here with respect to 'x'
public func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 7 * $0 }) }

public func slopeInLib() -> Double { gradient(at: 2.0) { snap($0) } }
