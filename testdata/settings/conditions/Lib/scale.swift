public func scale(_ x: Float) -> Float { 2 * x }
