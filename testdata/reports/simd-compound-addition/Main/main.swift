import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative
func computeHeight(_ velocity: SIMD2<Double>) -> Double {  //~ note: the derivative is with respect to 'velocity'  //~ note: the derivative is with respect to 'velocity'
  var position = SIMD2<Double>(0, 0)  //~ note: 'position' is derived from 'velocity'  //~ note: 'position' is derived from 'velocity'
  position += velocity  //~ error[requirement-not-differentiable]: cannot differentiate 'AdditiveArithmetic.+=(inout Self, Self)' with respect to 'position' and 'velocity': it is a protocol requirement with no '@differentiable' attribute
  position += velocity  //~ error[requirement-not-differentiable]: cannot differentiate 'AdditiveArithmetic.+=(inout Self, Self)' with respect to 'position' and 'velocity': it is a protocol requirement with no '@differentiable' attribute
  return position[1]
}

// Correct gradient: (0.0, 2.0)
print(gradient(at: SIMD2<Double>(1, 2), of: computeHeight))
