import Lib
import _Differentiation

@differentiable(reverse)  //~ note: this attribute is unverified: 'Tensor' may be declared in a missing module
func f(_ x: Tensor) -> Tensor { x }
