// Each use names the alias through which it enters the cycle, whichever is checked first.
import _Differentiation

typealias First = Second
typealias Second = First

@differentiable(reverse) func takeFirst(_ x: First) -> Float { 0 }  //~ warning[unverified]: this attribute is unverified: circular reference to 'First'
@differentiable(reverse) func takeSecond(_ x: Second) -> Float { 0 }  //~ warning[unverified]: this attribute is unverified: circular reference to 'Second'
