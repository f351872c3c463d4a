import _Differentiation

// An untyped expression matters only if the derivative may pass through it.
@differentiable(reverse)
func printsUnknown(_ x: Double) -> Double {
  print(undeclared(x))
  return x * x
}

@differentiable(reverse)
func returnsUnknown(_ x: Double) -> Double { abs(undeclared(x)) }  //~ note[unverified-body]: this body is unverified: the use of 'undeclared' has a type error, or a type that derivcheck cannot infer
