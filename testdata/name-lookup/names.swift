// A wrong name or label: the one that was meant.

import _Differentiation

func square(_ x: Float) -> Float { fatalError() }
@derivative(of: sqaure)  //~ error[original-not-found]: there is no function 'sqaure' in scope; did you mean 'square'?  //~ fix[display-only]: Write 'of: square'
func misspelt(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

func cube(_ x: Float) -> Float { fatalError() }
@derivative(of: cube(x:))  //~ error[original-not-found]: there is no function 'cube(x:)' in scope; did you mean 'cube(_:)'?  //~ fix[display-only]: Write 'of: cube(_:)'
func nameForLabel(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

func half(_ x: Float) -> Float { fatalError() }
@derivative(of: half())  //~ error[original-not-found]: there is no function 'half()' in scope; did you mean 'half(_:)'?  //~ fix[display-only]: Write 'of: half(_:)'
func emptyLabels(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

@derivative(of: nothingLikeIt)  //~ error[original-not-found]: there is no function 'nothingLikeIt' in scope
func unknown(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

struct Grid: Differentiable {
  var level: Float
  var doubled: Float {
    get { fatalError() }
    set {}
  }
  @derivative(of: Grid.dubbled.set)  //~ error[malformed-attribute]: malformed '@derivative': a name takes a qualifier or an accessor but not both, as in 'Type.f' or 'property.set'
  mutating func setter(_ newValue: Float) -> (value: Void, pullback: (inout TangentVector) -> Float) { fatalError() }
  @derivative(of: Gird.doubled)  //~ error[unknown-type]: there is no type named 'Gird' here; did you mean 'Grid'?  //~ fix[display-only]: Write 'Grid'
  func qualifier() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
  @derivative(of: square)  //~ error[original-not-found]: there is no member 'square' of 'Grid'; the derivative of a free function must be a free function too
  static func ofFreeFunction(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

  @differentiable(reverse, wrt: (x, self))  //~ error[wrt-self-not-first]: 'self' must come first in 'wrt:'; write 'wrt: (self, x)'  //~ fix[unsafe]: Write 'wrt: (self, x)'
  func selfLast(_ x: Float) -> Float { x }
  @differentiable(reverse, wrt: slef)  //~ error[wrt-unknown-name]: 'misspeltSelf(_:)' has no parameter named 'slef'; did you mean 'self'?  //~ fix[display-only]: Write 'self'
  func misspeltSelf(_ x: Float) -> Float { x }
  @differentiable(reverse, wrt: level)  //~ error[wrt-unknown-name]: 'property(_:)' has no parameter named 'level'; that is a property, and 'wrt:' takes all properties together: write 'self'  //~ fix[unsafe]: Write 'self'
  func property(_ x: Float) -> Float { x }
  @differentiable(reverse, wrt: (self, x))  //~ error[wrt-self-without-instance]: 'noInstance(_:)' is static, so it has no 'self' parameter; remove 'self' from 'wrt:'  //~ fix[safe]: Write 'wrt: x'
  static func noInstance(_ x: Float) -> Float { x }
  @differentiable(reverse, wrt: self)  //~ error[wrt-self-without-instance]: 'init(twice:)' is an initializer, so it has no 'self' parameter; remove 'self' from 'wrt:'
  init(twice x: Float) { level = x }
  @differentiable(reverse, wrt: at)  //~ error[wrt-unknown-name]: 'subscript(at:)' has no parameter named 'at'; that is an argument label, and 'wrt:' takes the name after it: write 'position'  //~ fix[safe]: Write 'position'
  subscript(at position: Float) -> Float { position }
}

@differentiable(reverse, wrt: by) @inline(never) func label(_ x: Float, by factor: Float) -> Float { x }  //~ error[wrt-unknown-name]: 'label(_:by:)' has no parameter named 'by'; that is an argument label, and 'wrt:' takes the name after it: write 'factor'  //~ fix[safe]: Write 'factor'
@differentiable(reverse, wrt: (wieght, bais))  //~ error[wrt-unknown-name]: 'twoMisspelt(weight:bias:)' has no parameter named 'wieght'; did you mean 'weight'?  //~ fix[display-only]: Write 'weight'
func twoMisspelt(weight: Float, bias: Float) -> Float { weight }
@differentiable(reverse, wrt: z)  //~ error[wrt-unknown-name]: 'noLikeName(_:_:)' has no parameter named 'z'; the choices are 'first', 'second'
func noLikeName(_ first: Float, _ second: Float) -> Float { first }
@differentiable(reverse, wrt: z)  //~ error[wrt-unknown-name]: 'shortNames(_:_:)' has no parameter named 'z'; the choices are 'x', 'y'
func shortNames(_ x: Float, _ y: Float) -> Float { x }
@differentiable(reverse, wrt: (y, x))  //~ error[wrt-out-of-order]: 'wrt:' must list parameters once each, in the order in which they are declared; write 'wrt: (x, y)'  //~ fix[unsafe]: Write 'wrt: (x, y)'
func outOfOrder(_ x: Float, _ y: Float) -> Float { x }
@differentiable(reverse, wrt: (x, x))  //~ error[wrt-out-of-order]: 'wrt:' must list parameters once each, in the order in which they are declared; write 'wrt: x'  //~ fix[unsafe]: Write 'wrt: x'
func repeated(_ x: Float, _ y: Float) -> Float { x }
@differentiable(reverse, wrt: 2)  //~ error[wrt-index-out-of-range]: there is no parameter at index 2; indices count from 0, and the original has 2 parameters
func fromOne(_ x: Float, _ y: Float) -> Float { x }
@differentiable(reverse, wrt: x, y)  //~ error[malformed-attribute]: malformed '@differentiable': list several parameters in parentheses, as in 'wrt: (x, y)'  //~ fix[safe]: Add parentheses
func noParentheses(_ x: Float, _ y: Float) -> Float { x }
@differentiable(reverse, wrt: [x, y])  //~ error[invalid-wrt-entry]: 'wrt:' takes a parameter's name, its index or 'self', or a list of them in parentheses
func brackets(_ x: Float, _ y: Float) -> Float { x }

func scale(_ value: Float, _ factor: Float) -> Float { fatalError() }
@derivative(of: scale, wrt: value)  //~ error[wrt-unknown-name]: 'originalsName(_:_:)' has no parameter named 'value'; that is the original's name for it, and 'wrt:' takes the derivative's: write 'x'  //~ fix[safe]: Write 'x'
func originalsName(_ x: Float, _ y: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
@derivative(of: scale, wrt: (factor, value))  //~ error[wrt-out-of-order]: 'wrt:' must list parameters once each, in the order in which they are declared; write 'wrt: (value, factor)'  //~ note: the pullback's tangents must be in that order too  //~ fix[display-only]: Write 'wrt: (value, factor)'
func swappedTangents(_ value: Float, _ factor: Float) -> (value: Float, pullback: (Float) -> (Float, Float)) { fatalError() }

func negate(_ x: Float) -> Float { fatalError() }
@derivative(of: negate)  //~ error[wrong-value-label]: the first element of a derivative's result must be labelled 'value:'  //~ fix[unsafe]: Label it 'value:'
func noLabels(_ x: Float) -> (Float, (Float) -> Float) { fatalError() }
func invert(_ x: Float) -> Float { fatalError() }
@derivative(of: invert)  //~ error[wrong-value-label]: the first element of a derivative's result must be 'value:', with the function after it  //~ fix[unsafe]: Put 'value:' first
func pullbackFirst(_ x: Float) -> (pullback: (Float) -> Float, value: Float) { fatalError() }
func triple(_ x: Float) -> Float { fatalError() }
@derivative(of: triple)  //~ error[result-not-pair]: a derivative returns '(value: ..., pullback: ...)' or '(value: ..., differential: ...)', but 'slopeAlone' returns 'Float'
func slopeAlone(_ x: Float) -> Float { fatalError() }
@derivative(of: triple)  //~ error[result-not-pair]: a derivative returns '(value: ..., pullback: ...)' or '(value: ..., differential: ...)', but 'noResult' returns nothing
func noResult(_ x: Float) { fatalError() }

@differentiable(wrt: x, reverse)  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'  //~ error[malformed-attribute]: malformed '@differentiable': the kind must come before 'wrt:'  //~ fix[safe]: Remove it here
func kindLast(_ x: Float) -> Float { x }

extension Grid {
  @derivative(of: Grid)  //~ error[original-not-found]: there is no member 'Grid' of 'Grid'; for that type's initializer, write 'of: init' in an extension of it
  static func typeForInitializer(level: Float) -> (value: Grid, pullback: (TangentVector) -> Float) { fatalError() }
}

extension Double {
  @derivative(of: rounded)  //~ error[original-mismatch]: 'rounded' cannot be the original of 'closestOverload': it is a member of 'FloatingPoint', so 'closestOverload' must be declared in an extension of 'FloatingPoint'  //~ note: in Swift: 'rounded' is the closest declaration
  func closestOverload() -> (value: Double, pullback: (Double) -> Double) { fatalError() }
}
