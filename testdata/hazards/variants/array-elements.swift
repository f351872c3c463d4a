// Swift 6.3.1 was run on each shape.
import _Differentiation

func identity<T: Differentiable>(_ x: T) -> T { x }
func checked<T: Differentiable>(_ x: T) throws -> T { x }
func sum(_ values: Double...) -> Double { values[0] + values[1] }

@differentiable(reverse)  //~ note: this attribute requires the derivative
func withoutAnError(_ a: [Double], _ x: Double) -> Double { [a.reduce(0, +), x][0] }  //~ warning[array-element-dropped]: the derivative takes this call to 'Sequence.reduce(Result, (Result, Self.Element) throws -> Result) -> Result' for a constant, because it is generic, can throw and is an element of an array literal; bind its result with 'let' first  //~ note: the result depends on this array

@differentiable(reverse)
func otherElement(_ a: [Double], _ x: Double) -> Double { [a.reduce(0, +), x][1] }

@differentiable(reverse)
func variedDefault(_ o: Double?, _ x: Double) -> Double { [o ?? x, x][1] }

@differentiable(reverse)  //~ note: this attribute requires the derivative
func variadic(_ o: Double?, _ x: Double) -> Double { sum(o ?? 0, x) }  //~ warning[array-element-dropped]: the derivative takes this call to '??(T?, () throws -> T) -> T' for a constant, because it is generic, can throw and is an element of an array literal; bind its result with 'let' first  //~ note: the result depends on this array

@differentiable(reverse)  //~ note: this attribute requires the derivative
func forceTry(_ x: Double) -> Double { [try! checked(x), x][0] }  //~ warning[array-element-dropped]: the derivative takes this call to 'checked(T) -> T' for a constant, because it is generic, can throw and is an element of an array literal; bind its result with 'let' first  //~ note: the result depends on this array

@differentiable(reverse)
func cannotThrow(_ x: Double) -> Double { [identity(x), x][0] }

@differentiable(reverse)
func operand(_ o: Double?, _ x: Double) -> Double { [(o ?? 0) * 2, x][0] }

@differentiable(reverse)  //~ note: this attribute requires the derivative
func noBarrier(_ x: Double) -> Double { [withoutDerivative(at: abs(x)), 2][1] * x }  //~ error[callee-not-differentiable]: cannot differentiate 'abs(T) -> T' with respect to 'x': it has no such derivative, and its body is in module 'Swift'  //~ note: the derivative is with respect to 'x'  //~ fix[display-only]: Add a '@derivative' stub for 'abs(_:)'
