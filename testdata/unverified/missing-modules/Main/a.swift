// Each import is of a module that is left out on purpose.
import Tensors  //~ warning[missing-module]: cannot load module 'Tensors', which leaves 4 attributes unverified; supply its sources with --module Tensors=PATH or its interface with -I DIR
import Vectors  //~ warning[missing-module]: cannot load module 'Vectors', which leaves 1 attribute unverified; supply its sources with --module Vectors=PATH or its interface with -I DIR
import _Differentiation

@differentiable(reverse)  //~ note: this attribute is unverified: 'Tensor' may be declared in a missing module  //~ note: this attribute is unverified: 'Tensor' may be declared in a missing module
func first(_ x: Tensor) -> Tensor { x }

@differentiable(reverse)
func known(_ x: Float) -> Float { x }
