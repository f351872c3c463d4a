import Tensors
import _Differentiation

@differentiable(reverse)  //~ note: this attribute is unverified: 'Tensor' may be declared in a missing module
func second(_ x: Tensor) -> Tensor { x }

@differentiable(reverse)  //~ note: this attribute is unverified: 'Tensor' may be declared in a missing module
func third(_ x: Tensor) -> Tensor { x }

@differentiable(reverse)
func fourthGetsNoNote(_ x: Tensor) -> Tensor { x }
