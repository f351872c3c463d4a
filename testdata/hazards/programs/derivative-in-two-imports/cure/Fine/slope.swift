import Base
import _Differentiation

@derivative(of: snap)
public func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }
