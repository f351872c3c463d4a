public func snap(_ x: Double) -> Double { x }
