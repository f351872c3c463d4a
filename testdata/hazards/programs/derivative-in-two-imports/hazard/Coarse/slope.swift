import Base
import _Differentiation

@derivative(of: snap)  //~ note: a pullback is registered here with respect to 'x'
public func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 7 * $0 }) }
