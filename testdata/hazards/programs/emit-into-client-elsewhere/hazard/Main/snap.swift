@_alwaysEmitIntoClient
public func snap(_ x: Double) -> Double { x }  //~ note: this is the original
