// A wrong linear map: the expected type as the user would write it there, and what differs.

import _Differentiation

struct Vector: Differentiable {
  var x: Float

  func scaled(by factor: Float) -> Float { fatalError() }
  @derivative(of: scaled)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> (TangentVector, Float)': it must return 2 values, for 'self' and 'factor', but returns 1; 'self' is differentiable, so it comes first  //~ fix[unsafe]: Write '(Float) -> (TangentVector, Float)'
  func lacksSelf(by factor: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }  //~ note: the pullback's type is written here

  func shifted(by offset: Float) -> Float { fatalError() }
  @derivative(of: shifted)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> (TangentVector, Float)': result 1 is the tangent of 'self', which is 'TangentVector', not 'Float'; 'self' is differentiable, so it comes first  //~ fix[unsafe]: Write '(Float) -> (TangentVector, Float)'
  func selfLast(by offset: Float) -> (value: Float, pullback: (Float) -> (Float, TangentVector)) { fatalError() }  //~ note: the pullback's type is written here

  mutating func scale(by factor: Float) {}
  @derivative(of: scale)  //~ error[pullback-type-mismatch]: the pullback must have type '(inout TangentVector) -> Float': it must return 1 value, for 'factor', but returns 2; 'self' is mutated, so its tangent is passed 'inout' and not returned  //~ fix[unsafe]: Write '(inout TangentVector) -> Float'
  mutating func returnsSelf(by factor: Float) -> (value: Void, pullback: (TangentVector) -> (TangentVector, Float)) { fatalError() }  //~ note: the pullback's type is written here

  mutating func shift(by offset: Float) {}
  @derivative(of: shift)  //~ error[pullback-type-mismatch]: the pullback must have type '(inout TangentVector) -> Float': its parameter is the tangent of 'self', which is mutated, so it must be 'inout'  //~ fix[unsafe]: Write '(inout TangentVector) -> Float'
  mutating func lacksInout(by offset: Float) -> (value: Void, pullback: (TangentVector) -> Float) { fatalError() }  //~ note: the pullback's type is written here

  init(doubling x: Float) { fatalError() }
  @derivative(of: init(doubling:))  //~ error[pullback-type-mismatch]: the pullback must have type '(TangentVector) -> Float': its parameter is the tangent of the result, which is 'TangentVector', not 'Vector'; that type is not its own tangent  //~ fix[unsafe]: Write '(TangentVector) -> Float'
  static func primal(doubling x: Float) -> (value: Vector, pullback: (Vector) -> Float) { fatalError() }  //~ note: the pullback's type is written here

  static func * (a: Vector, b: Float) -> Vector { fatalError() }
  @derivative(of: *)  //~ error[pullback-type-mismatch]: the pullback must have type '(TangentVector) -> (TangentVector, Float)': the tuple that it returns must have no labels  //~ fix[unsafe]: Write '(TangentVector) -> (TangentVector, Float)'
  static func times(a: Vector, b: Float) -> (value: Vector, pullback: (TangentVector) -> (a: TangentVector, b: Float)) { fatalError() }  //~ note: the pullback's type is written here

  subscript(index: Int) -> Float {
    get { fatalError() }
    set {}
  }
  @derivative(of: subscript)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> TangentVector': it must return 1 value, for 'self', but returns 2; 'index' is excluded, because 'Int' does not conform to 'Differentiable'  //~ fix[unsafe]: Write '(Float) -> TangentVector'
  func getter(index: Int) -> (value: Float, pullback: (Float) -> (TangentVector, Int)) { fatalError() }  //~ note: the pullback's type is written here
  @derivative(of: subscript.set)  //~ error[pullback-type-mismatch]: the pullback must have type '(inout TangentVector) -> Float': it must return 1 value, for 'value', but returns nothing; 'self' is mutated, so its tangent is passed 'inout' and not returned  //~ fix[unsafe]: Write '(inout TangentVector) -> Float'
  mutating func setter(_ value: Float, index: Int) -> (value: Void, pullback: (Float) -> Void) { fatalError() }  //~ note: the pullback's type is written here
}

func product(_ x: Float, _ y: Float) -> Float { fatalError() }
@derivative(of: product)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> (Float, Float)': it must return 2 values, for 'x' and 'y', but returns 1; 'wrt:' can exclude a parameter  //~ fix[unsafe]: Write '(Float) -> (Float, Float)'
func tooFew(_ x: Float, _ y: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }  //~ note: the pullback's type is written here
@derivative(of: product, wrt: y)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> Float': it must return 1 value, for 'y', but returns 2; 'x' is not in 'wrt:'  //~ fix[unsafe]: Write '(Float) -> Float'
func tooMany(_ x: Float, _ y: Float) -> (value: Float, pullback: (Float) -> (Float, Float)) { fatalError() }  //~ note: the pullback's type is written here
@derivative(of: product, wrt: x)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> Float': 'Float' is not a function  //~ fix[unsafe]: Write '(Float) -> Float'
func plainValue(_ x: Float, _ y: Float) -> (value: Float, pullback: Float) { fatalError() }  //~ note: the pullback's type is written here
@derivative(of: product)  //~ error[differential-type-mismatch]: the differential must have type '(Float, Float) -> Float': it maps the parameters' tangents to the result's tangent, and this is the type of a 'pullback:'  //~ fix[unsafe]: Write '(Float, Float) -> Float'
func reversed(_ x: Float, _ y: Float) -> (value: Float, differential: (Float) -> (Float, Float)) { fatalError() }  //~ note: the differential's type is written here

func sum(_ x: Float, _ y: Float) -> Float { fatalError() }
@derivative(of: sum)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> (Float, Float)': it maps the result's tangent to the parameters' tangents, and this is the type of a 'differential:'  //~ fix[unsafe]: Write '(Float) -> (Float, Float)'
func forward(_ x: Float, _ y: Float) -> (value: Float, pullback: (Float, Float) -> Float) { fatalError() }  //~ note: the pullback's type is written here
@derivative(of: sum, wrt: x)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> Float': it must take 1 value, for the result, but takes nothing  //~ fix[unsafe]: Write '(Float) -> Float'
func takesNothing(_ x: Float, _ y: Float) -> (value: Float, pullback: () -> Float) { fatalError() }  //~ note: the pullback's type is written here
@derivative(of: sum, wrt: y)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> Float': it must not throw, even if the original does  //~ fix[unsafe]: Write '(Float) -> Float'
func throwing(_ x: Float, _ y: Float) -> (value: Float, pullback: (Float) throws -> Float) { fatalError() }  //~ note: the pullback's type is written here

func split(_ x: Float) -> (low: Float, high: Double) { fatalError() }
@derivative(of: split)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float, Double) -> Float': it must take 2 values, for each element of the result, but takes 1; they are separate parameters, not one tuple  //~ fix[unsafe]: Write '(Float, Double) -> Float'
func oneTuple(_ x: Float) -> (value: (low: Float, high: Double), pullback: ((Float, Double)) -> Float) { fatalError() }  //~ note: the pullback's type is written here

func mean(_ values: [Float], _ weight: Float?) -> Float { fatalError() }
@derivative(of: mean)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> ([Float].TangentVector, Optional<Float>.TangentVector)': result 1 is the tangent of 'values', which is '[Float].TangentVector', not '[Float]'; that type is not its own tangent  //~ fix[unsafe]: Write '(Float) -> ([Float].TangentVector, Optional<Float>.TangentVector)'
func array(_ values: [Float], _ weight: Float?) -> (value: Float, pullback: (Float) -> ([Float], Float?)) { fatalError() }  //~ note: the pullback's type is written here

func relay<T: Differentiable>(_ x: T) -> T { fatalError() }
@derivative(of: relay)  //~ error[pullback-type-mismatch]: the pullback must have type '(U.TangentVector) -> U.TangentVector': its parameter is the tangent of the result, which is 'U.TangentVector', not 'U'; that type need not be its own tangent  //~ fix[unsafe]: Write '(U.TangentVector) -> U.TangentVector'
func generic<U: Differentiable>(_ x: U) -> (value: U, pullback: (U) -> U) { fatalError() }  //~ note: the pullback's type is written here

func first<C: Collection>(_ items: C, _ scale: Float) -> Float { fatalError() }
@derivative(of: first)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> Float': it must return 1 value, for 'scale', but returns 2; 'items' is excluded, because 'C' does not conform to 'Differentiable'  //~ fix[unsafe]: Write '(Float) -> Float'
func unconstrained<C: Collection>(_ items: C, _ scale: Float) -> (value: Float, pullback: (Float) -> (C, Float)) { fatalError() }  //~ note: the pullback's type is written here

func norm(_ x: some Differentiable) -> Float { fatalError() }
@derivative(of: norm)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> (some Differentiable).TangentVector': its result is the tangent of 'x', which is '(some Differentiable).TangentVector', not 'Float'  //~ note: a 'some' type cannot be named there, so declare a generic parameter for it
func opaque(_ x: some Differentiable) -> (value: Float, pullback: (Float) -> Float) { fatalError() }  //~ note: the pullback's type is written here

typealias Scalar = Double
typealias Pullback = (Scalar) -> Scalar
func hypot(_ x: Scalar, _ y: Scalar) -> Scalar { fatalError() }
@derivative(of: hypot)  //~ error[pullback-type-mismatch]: the pullback must have type '(Scalar) -> (Scalar, Scalar)': it must return 2 values, for 'x' and 'y', but returns 1; 'wrt:' can exclude a parameter  //~ fix[unsafe]: Write '(Scalar) -> (Scalar, Scalar)'
func aliased(_ x: Scalar, _ y: Scalar) -> (value: Scalar, pullback: Pullback) { fatalError() }  //~ note: the pullback's type is written here

enum Outer<Scalar: Differentiable> {
  struct Inner: Differentiable {
    var value: Scalar
    struct Leaf: Differentiable { var x: Float }

    func mix(_ leaf: Leaf, _ other: Self) -> Scalar { fatalError() }
    @derivative(of: mix)  //~ error[pullback-type-mismatch]: the pullback must have type '(Scalar.TangentVector) -> (TangentVector, Leaf.TangentVector, TangentVector)': its parameter is the tangent of the result, which is 'Scalar.TangentVector', not 'Scalar'; that type need not be its own tangent  //~ fix[unsafe]: Write '(Scalar.TangentVector) -> (TangentVector, Leaf.TangentVector, TangentVector)'
    func nested(_ leaf: Leaf, _ other: Self) -> (value: Scalar, pullback: (Scalar) -> (Inner, Leaf, Self)) { fatalError() }  //~ note: the pullback's type is written here
  }
}

protocol Layer: Differentiable { associatedtype Input: Differentiable }
extension Layer {
  func loss(_ input: Input) -> Float { fatalError() }
  @derivative(of: loss) func inProtocol(_ input: Input) -> (value: Float, pullback: (Float) -> (Self, Input)) { fatalError() }  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> (TangentVector, Input.TangentVector)': result 1 is the tangent of 'self', which is 'TangentVector', not 'Self'; that type need not be its own tangent  //~ note: the pullback's type is written here  //~ fix[unsafe]: Write '(Float) -> (TangentVector, Input.TangentVector)'
}

extension Array where Element: Differentiable {
  func middle() -> Element { fatalError() }
  @derivative(of: middle)  //~ error[pullback-type-mismatch]: the pullback must have type '(Element.TangentVector) -> TangentVector': its parameter is the tangent of the result, which is 'Element.TangentVector', not 'Element'; that type need not be its own tangent  //~ fix[unsafe]: Write '(Element.TangentVector) -> TangentVector'
  func ofArray() -> (value: Element, pullback: (Element) -> [Element]) { fatalError() }  //~ note: the pullback's type is written here
}

// No fix: the compiler expects a type that it would not let anyone write.
func pad(_ x: Float, _ width: Int?) -> Float { fatalError() }
@derivative(of: pad, wrt: (x, width))  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> (Float, Optional<Int>.TangentVector)': it must return 2 values, for 'x' and 'width', but returns 1; 'wrt:' can exclude a parameter  //~ warning[unmet-condition]: swiftc accepts this, but no derivative can flow through 'width', because 'Int?' is differentiable only where 'Int: Differentiable', which does not hold
func unsound(_ x: Float, _ width: Int?) -> (value: Float, pullback: (Float) -> Float) { fatalError() }  //~ note: the pullback's type is written here
