import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computePower<Scalar: FloatingPoint & Differentiable>(_ current: Scalar) -> Scalar  //~ note: the derivative is with respect to 'current'
where Scalar.TangentVector == Scalar {
  current * current  //~ error[requirement-not-differentiable]: cannot differentiate 'FloatingPoint.*(Self, Self) -> Self' with respect to 'current' and 'current': it is a protocol requirement with no '@differentiable' attribute
}

// Correct gradient: 6.0
print(gradient(at: 3.0, of: computePower))
