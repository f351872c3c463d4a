import _Differentiation

extension Array where Element == Double {
  mutating func replaceElement(at index: Int, with element: Double) { self[index] = element }

  @derivative(of: replaceElement)
  mutating func differentiateReplaceElement(at index: Int, with element: Double)
    -> (value: Void, pullback: (inout TangentVector) -> Double)
  {
    self[index] = element
    return ((), { tangent in
      let elementTangent = tangent.base[index]  //~ note: this subscript traps
      tangent.base[index] = 0
      return elementTangent
    })
  }
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeCharge(_ usage: Double, isMetered: Bool) -> Double {
  var readings = [0.0, 0.0]
  readings.replaceElement(at: 1, with: usage)  //~ warning[empty-tangent-trap]: the pullback of 'Array.replaceElement(at: Int, with: Double)' traps when the result does not depend on the array, whose tangent is then empty; return early from the pullback if 'base.isEmpty'
  return isMetered ? readings[1] : usage * 2  //~ note: a path to here does not use the array
}

// Correct gradient: 2.0
print(gradient(at: 7.0) { computeCharge($0, isMetered: false) })
