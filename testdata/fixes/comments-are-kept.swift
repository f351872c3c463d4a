import _Differentiation

@differentiable(reverse, wrt: (y, /* the input */ x))  //~ error[wrt-out-of-order]: 'wrt:' must list parameters once each, in the order in which they are declared; write 'wrt: (x, y)'  //~ fix[unsafe]: Write 'wrt: (x, y)'
func product(_ x: Float, _ y: Float) -> Float { x * y }

@differentiable(reverse, wrt: (self,  // was a method  //~ error[wrt-self-without-instance]: 'square(_:)' is not a method, so it has no 'self' parameter; remove 'self' from 'wrt:'  //~ fix[safe]: Write 'wrt: x'
  x))
func square(_ x: Float) -> Float { x * x }

@differentiable(reverse)  //~ error[duplicate-differentiable]: another '@differentiable' on 'identity(_:)' is also with respect to 'x'; keep one of them  //~ fix[safe]: Remove this attribute
@differentiable(reverse /* twice */)  //~ note: the other attribute is here
func identity(_ x: Float) -> Float { x }

@differentiable(reverse where /* obsolete */ Float: Differentiable)  //~ error[where-without-generics]: 'negate(_:)' has no generic parameters for 'where' to constrain; remove the clause  //~ fix[safe]: Remove the clause
func negate(_ x: Float) -> Float { -x }
