import _Differentiation

struct S {
  subscript(f: @differentiable(reverse) (Float) -> Float) -> Float { f(1) }
  func callAsFunction(_ f: @differentiable(reverse) (Float) -> Float) -> Float { f(1) }
}
func viaSubscript(s: S) -> Float { s[{ abs($0) }] }  //~ error[callee-not-differentiable]: cannot differentiate 'abs(T) -> T' with respect to '$0': it has no such derivative, and its body is in module 'Swift'  //~ note: the derivative is with respect to '$0'  //~ note: this conversion to a '@differentiable' function type requires the derivative  //~ fix[display-only]: Add a '@derivative' stub for 'abs(_:)'
func viaCall(s: S) -> Float { s({ abs($0) }) }  //~ error[callee-not-differentiable]: cannot differentiate 'abs(T) -> T' with respect to '$0': it has no such derivative, and its body is in module 'Swift'  //~ note: the derivative is with respect to '$0'  //~ note: this conversion to a '@differentiable' function type requires the derivative  //~ fix[display-only]: Add a '@derivative' stub for 'abs(_:)'
func viaShadow(f: @differentiable(reverse) (Float) -> Float, g: [(Float) -> Float]) {
  for f in g { _ = gradient(at: 1, of: f) }  //~ error[plain-function-conversion]: only a closure expression or the name of a function or initializer converts to a '@differentiable' function type; declare this value with that type
}
