import _Differentiation

public struct Point: Differentiable { public var x: Double }
public struct Line<Scalar> { public var slope: Scalar }
extension Line: Differentiable where Scalar: Differentiable {}
public struct Offset: Differentiable, AdditiveArithmetic { public var x: Float }
