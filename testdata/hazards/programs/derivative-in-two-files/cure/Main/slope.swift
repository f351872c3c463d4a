import _Differentiation

@derivative(of: snap)
func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }
