import _Differentiation

@differentiable(reverse where Scalar == Float)  //~ warning[attribute-fixes-parameter]: this attribute fixes 'Scalar' to 'Float', which crashes swiftc in a '-Onone' build; put it on an overload for 'Float'  //~ note: this attribute requires the derivative
func computePerimeter<Scalar: FloatingPoint & Differentiable>(_ width: Scalar, _ height: Scalar) -> Scalar {  //~ note: this is the original  //~ note: the derivative is with respect to 'width'
  width + height  //~ error[requirement-not-differentiable]: cannot differentiate 'FloatingPoint.+(Self, Self) -> Self' with respect to 'width' and 'height': it is a protocol requirement with no '@differentiable' attribute
}

// Correct gradient: 1.0
print(gradient(at: Float(2)) { computePerimeter($0, 3) })
