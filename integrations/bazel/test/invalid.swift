@_exported import Geometry
import _Differentiation

@differentiable(reverse, wrt: y)
public func length(_ v: Vector) -> Float { v.x }
