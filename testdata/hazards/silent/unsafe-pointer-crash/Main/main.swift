import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeResult(_ x: Double) -> Double {  //~ note: the derivative is with respect to 'x'
  return withUnsafePointer(to: x) { $0.pointee }  //~ error[callee-not-differentiable]: cannot differentiate 'withUnsafePointer(to: T, (UnsafePointer<T>) throws(E) -> Result) -> Result' with respect to 'x': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'withUnsafePointer(to:_:)'
}

// Correct gradient: 1.0. Swift 6.3.1 crashes in the differentiation pass.
print(gradient(at: 3, of: computeResult))
