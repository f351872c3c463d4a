// Both attributes in Losses.swift lead here, and the error appears once.
func penalize(_ x: Double) -> Double { abs(x) }  //~ error[callee-not-differentiable]: cannot differentiate 'abs(T) -> T' with respect to 'x': it has no such derivative, and its body is in module 'Swift'  //~ note: the derivative is with respect to 'x'  //~ fix[display-only]: Add a '@derivative' stub for 'abs(_:)'

func scale(_ x: Double) -> Double { 2 * x }
