// options: --strict
import Tensors  //~ error[missing-module]: cannot load module 'Tensors', which leaves 1 attribute unverified; supply its sources with --module Tensors=PATH or its interface with -I DIR
import _Differentiation

@differentiable(reverse)  //~ note: this attribute is unverified: 'Tensor' may be declared in a missing module
func f(_ x: Tensor) -> Tensor { x }

@differentiable  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
func otherWarningsStay(_ x: Float) -> Float { x }
