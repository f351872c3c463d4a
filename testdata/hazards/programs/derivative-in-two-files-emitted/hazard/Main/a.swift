import _Differentiation

@_alwaysEmitIntoClient
@differentiable(reverse)  //~ note: this attribute requests a derivative with respect to 'x'
public func snap(_ x: Double) -> Double { x }
