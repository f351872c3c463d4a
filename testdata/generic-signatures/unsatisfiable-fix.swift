// The attribute that the witness needs would itself be invalid, so no fix adds it.
// options: --class-parameters values

import _Differentiation

protocol Resettable: Differentiable {
  @differentiable(reverse)
  mutating func reset()  //~ note: this is the requirement
}

class Tank: Resettable {}  //~ error[witness-not-differentiable]: 'Tank' does not conform to 'Resettable': 'reset' needs '@differentiable(reverse)', because it is inherited only in the type or extension that declares the conformance
extension Tank {
  func reset() {}  //~ note: this is the member
}
