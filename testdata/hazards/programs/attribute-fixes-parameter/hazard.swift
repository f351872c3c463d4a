// The attribute's where clause makes a generic parameter concrete.
// The right output is 6.0
// swiftc 6.0 6.3 -Onone: crashes the compiler

import _Differentiation

@differentiable(reverse where T == Double)  //~ warning[attribute-fixes-parameter]: this attribute fixes 'T' to 'Double', which crashes swiftc in a '-Onone' build; put it on an overload for 'Double'  //~ note: this attribute requires the derivative
func square<T: Numeric>(_ x: T) -> T { x * x }  //~ note: this is the original  //~ error[requirement-not-differentiable]: cannot differentiate 'Numeric.*(Self, Self) -> Self' with respect to 'x' and 'x': it is a protocol requirement with no '@differentiable' attribute  //~ note: the derivative is with respect to 'x'

print(gradient(at: 3.0) { square($0) })
