import _Differentiation

func snap(_ x: Double) -> Double { x }
