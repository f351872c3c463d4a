import _Differentiation

@_alwaysEmitIntoClient
public func snap(_ x: Double) -> Double { x }
