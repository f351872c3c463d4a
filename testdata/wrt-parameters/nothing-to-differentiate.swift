// Why each parameter or result fails, and the requirement that would cure it.

import _Differentiation

struct Plain { var x: Float }
protocol Shape: Differentiable {}

@differentiable(reverse)  //~ error[nothing-to-differentiate]: 'integers(_:name:)' has no differentiable parameter: for 'n', 'Int' does not conform to 'Differentiable'; for 'name', 'String' does not conform to 'Differentiable'
func integers(_ n: Int, name: String) -> Float { 0 }
@differentiable(reverse)  //~ error[nothing-to-differentiate]: 'generic(_:)' has no differentiable parameter: for 'x', 'T' does not conform to 'Differentiable'; add 'where T: Differentiable'  //~ fix[unsafe]: Require 'T: Differentiable'
func generic<T>(_ x: T) -> T { x }
@differentiable(reverse)  //~ error[nothing-to-differentiate]: 'twoGenerics(_:_:)' has no differentiable parameter: for 'x', '[T]' is differentiable only where 'T: Differentiable'; for 'y', 'U?' is differentiable only where 'U: Differentiable'; add 'where T: Differentiable, U: Differentiable'  //~ fix[unsafe]: Require 'T: Differentiable, U: Differentiable'
func twoGenerics<T, U: Numeric>(_ x: [T], _ y: U?) -> Float { 0 }
@differentiable(reverse where T: Equatable)  //~ error[nothing-to-differentiate]: 'hasClause(_:)' has no differentiable parameter: for 'x', 'T' does not conform to 'Differentiable'; add 'where T: Differentiable'  //~ fix[unsafe]: Require 'T: Differentiable'
func hasClause<T>(_ x: T) -> T { x }
@differentiable  //~ error[nothing-to-differentiate]: 'oldSyntax(_:)' has no differentiable parameter: for 'x', 'T' does not conform to 'Differentiable'; add 'where T: Differentiable'  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
func oldSyntax<T>(_ x: T) -> T { x }
@differentiable(reverse)  //~ error[nothing-to-differentiate]: 'element(_:in:)' has no differentiable parameter: for 'x', 'C.Element' does not conform to 'Differentiable'; for 'items', 'C' does not conform to 'Differentiable'; add 'where C.Element: Differentiable'  //~ fix[unsafe]: Require 'C.Element: Differentiable'
func element<C: Collection>(_ x: C.Element, in items: C) -> C.Element { x }
@differentiable(reverse)  //~ error[nothing-to-differentiate]: 'others(_:_:_:_:_:_:)' has no differentiable parameter: for 'a', 'Plain' does not conform to 'Differentiable'; for 'b', 'any Shape' is an existential, which does not itself conform to 'Differentiable'; for 'c', a tuple is included only if 'wrt:' lists it; for 'd', '(Float) -> Float' is a function; for 'e', '[Int]' is differentiable only where 'Int: Differentiable', which does not hold; for the parameter at index 5, 'Int' does not conform to 'Differentiable'
func others(_ a: Plain, _ b: any Shape, _ c: (Float, Float), _ d: (Float) -> Float, _ e: [Int], _: Int) -> Float { 0 }
@differentiable(reverse, wrt: x)  //~ warning[unmet-condition]: swiftc accepts this, but no derivative can flow through 'x', because 'T' does not conform to 'Differentiable'; add 'where T: Differentiable'  //~ fix[display-only]: Require 'T: Differentiable'
func listed<T>(_ x: T, _ y: Float) -> Float { y }
@differentiable(reverse)  //~ warning[unmet-condition]: swiftc accepts this, but no derivative can flow through the result, because 'T' does not conform to 'Differentiable'; add 'where T: Differentiable'  //~ fix[display-only]: Require 'T: Differentiable'
func result<T>(_ x: Float) -> T { fatalError() }
@differentiable(reverse, wrt: (x, n))  //~ error[parameter-not-differentiable]: 'n' cannot be in 'wrt:', because 'Int' does not conform to 'Differentiable'  //~ fix[display-only]: Write 'wrt: x'
func listedInteger(_ x: Float, _ n: Int) -> Float { x }
@differentiable(reverse)  //~ error[result-not-differentiable]: the result of 'integerResult(_:)' cannot be differentiated, because 'Int' does not conform to 'Differentiable'
func integerResult(_ x: Float) -> (Float, Int) { (x, 0) }
@differentiable(reverse)  //~ error[no-parameters]: 'constant' has no parameters to differentiate with respect to
func constant() -> Float { 0 }
@differentiable(reverse)  //~ error[no-result]: 'returnsNothing(_:)' has no result to differentiate: it returns nothing, and it has no 'inout' parameter
func returnsNothing(_ x: Float) {}
@differentiable(reverse, wrt: step)  //~ error[no-result]: 'leavesOutInout(_:_:)' has no result to differentiate: it returns nothing, and 'total', which it mutates, is not in 'wrt:'; add it there  //~ fix[unsafe]: Write 'wrt: (total, step)'
func leavesOutInout(_ total: inout Float, _ step: Float) {}
@differentiable(reverse)  //~ error[no-result]: 'counts(_:_:)' has no result to differentiate: it returns nothing, and although it mutates 'count', 'Int' does not conform to 'Differentiable'
func counts(_ count: inout Int, _ step: Float) {}
@differentiable(reverse)  //~ error[nothing-to-differentiate]: 'opaque(_:)' has no differentiable parameter: for 'x', 'some Numeric' does not conform to 'Differentiable'
func opaque(_ x: some Numeric) -> Float { 0 }

func relay<T>(_ x: T) -> T { x }
@derivative(of: relay)  //~ error[nothing-to-differentiate]: 'relay(_:)' has no differentiable parameter: for 'x', 'T' does not conform to 'Differentiable'; add 'where T: Differentiable'  //~ fix[unsafe]: Require 'T: Differentiable'
func vjpRelay<T>(_ x: T) -> (value: T, pullback: (T) -> T) { fatalError() }

struct Box<Content> {
  var content: Content

  @differentiable(reverse)  //~ error[no-parameters]: 'unwrapped' has no parameters to differentiate with respect to, and 'Box<Content>' is differentiable only where 'Content: Differentiable'; add 'where Content: Differentiable'  //~ fix[unsafe]: Require 'Content: Differentiable'
  var unwrapped: Content { content }
  @differentiable(reverse) func size() -> Float { 0 }  //~ error[no-parameters]: 'size' has no parameters to differentiate with respect to, and 'Box<Content>' is differentiable only where 'Content: Differentiable'; add 'where Content: Differentiable'  //~ fix[unsafe]: Require 'Content: Differentiable'
  @differentiable(reverse)  //~ error[no-result]: 'fill(_:)' has no result to differentiate: it returns nothing, and although it mutates 'self', 'Box<Content>' is differentiable only where 'Content: Differentiable'; add 'where Content: Differentiable'  //~ fix[unsafe]: Require 'Content: Differentiable'
  mutating func fill(_ x: Float) {}
}
extension Box: Differentiable where Content: Differentiable {}

extension Plain {
  @differentiable(reverse)  //~ error[no-parameters]: 'doubled' has no parameters to differentiate with respect to, and 'Plain' does not conform to 'Differentiable'
  var doubled: Float { x * 2 }
}

struct Model: Differentiable {
  var x: Float
  @differentiable(reverse)  //~ error[no-result]: 'show(_:)' has no result to differentiate: it returns nothing, and it is not 'mutating' and has no 'inout' parameter
  func show(_ x: Float) {}
}

protocol Transform {
  associatedtype Value
  @differentiable(reverse)  //~ error[nothing-to-differentiate]: 'apply(_:)' has no differentiable parameter: for 'x', 'Self.Value' does not conform to 'Differentiable'; for 'self', 'Self' does not conform to 'Differentiable'; the protocol must require 'Self.Value: Differentiable'
  func apply(_ x: Value) -> Value
}

@differentiable(reverse where Float: Differentiable)  //~ error[where-without-generics]: 'needlessWhere(_:)' has no generic parameters for 'where' to constrain; remove the clause  //~ fix[safe]: Remove the clause
func needlessWhere(_ x: Float) -> Float { x }
@differentiable(reverse, wrt: x where T: Float)  //~ error[constraint-not-protocol]: 'Float' is neither a protocol nor a class; to bind 'T' to it, write 'T == Float'  //~ fix[unsafe]: Write '=='
func colon<T>(_ x: Float, _ tag: T) -> Float { x }
@differentiable(reverse) @differentiable(reverse, wrt: x)  //~ error[duplicate-differentiable]: another '@differentiable' on 'twice(_:)' is also with respect to 'x'; keep one of them  //~ note: the other attribute is here  //~ fix[safe]: Remove this attribute
func twice(_ x: Float) -> Float { x }

// options: --skip-bodies
