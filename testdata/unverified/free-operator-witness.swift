import _Differentiation

public protocol Scalable: Differentiable {
  @differentiable(reverse) static func * (lhs: Self, rhs: Float) -> Self
}

public struct Length: Scalable { var value: Float }  //~ warning[unverified]: this conformance is unverified: the witness of '*' may be a free function, whose '@differentiable' attribute is not compared with the requirement's; make it a static method

public func * (lhs: Length, rhs: Float) -> Length { Length(value: lhs.value * rhs) }
