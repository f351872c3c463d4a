// No original matches: the closest declaration, and its one difference.

import _Differentiation

enum Failure: Error { case negative }

struct Grid: Differentiable {
  var level: Float

  mutating func scale(by factor: Float) {}  //~ note: 'scale(by:)' is the closest declaration
  @derivative(of: scale)  //~ error[original-mismatch]: 'scale(by:)' cannot be the original of 'notMutating': it mutates 'self', so 'notMutating' must be 'mutating'  //~ fix[unsafe]: Add 'mutating'
  func notMutating(by factor: Float) -> (value: Void, pullback: (inout TangentVector) -> Float) { fatalError() }

  func scaled(by factor: Float) -> Float { fatalError() }  //~ note: 'scaled(by:)' is the closest declaration
  @derivative(of: scaled) mutating func needlesslyMutating(by factor: Float) -> (value: Float, pullback: (Float) -> (TangentVector, Float)) { fatalError() }  //~ error[original-mismatch]: 'scaled(by:)' cannot be the original of 'needlesslyMutating': it does not mutate 'self', so 'needlesslyMutating' must not be 'mutating'  //~ fix[unsafe]: Remove 'mutating'

  subscript(row: Int, column: Int) -> Float {  //~ note: 'subscript(_:_:).set' is the closest declaration
    get { fatalError() }
    set {}
  }
  @derivative(of: subscript(_:_:).set)  //~ error[original-mismatch]: 'subscript(_:_:).set' cannot be the original of 'newValueLast': a setter takes its new value first and the indices after it, so 'newValue' must come first  //~ fix[unsafe]: Move the new value first
  mutating func newValueLast(_ row: Int, _ column: Int, _ newValue: Float) -> (value: Void, pullback: (inout TangentVector) -> Float) { fatalError() }

  subscript(at index: Int) -> Float {  //~ note: 'subscript(at:).set' is the closest declaration
    get { fatalError() }
    set {}
  }
  @derivative(of: subscript(at:).set)  //~ error[original-mismatch]: 'subscript(at:).set' cannot be the original of 'newValueLastAndNotMutating': a setter takes its new value first and the indices after it, so 'newValue' must come first  //~ fix[unsafe]: Move the new value first
  func newValueLastAndNotMutating(
    at index: Int,  // From 0.
    newValue: Float
  ) -> (value: Void, pullback: (inout TangentVector) -> Float) { fatalError() }

  subscript(named name: String) -> Float {  //~ note: 'subscript(named:).set' is the closest declaration
    get { fatalError() }
    set {}
  }
  @derivative(of: subscript(named:).set)  //~ error[original-mismatch]: 'subscript(named:).set' cannot be the original of 'noNewValue': it takes 2 parameters, not 1; a setter takes its new value first  //~ fix[unsafe]: Add '_ newValue: Float'
  mutating func noNewValue(named name: String) -> (value: Void, pullback: (inout TangentVector) -> Float) { fatalError() }

  var doubled: Float {  //~ note: 'doubled' is the closest declaration
    get { fatalError() }
    set {}
  }
  @derivative(of: doubled)  //~ error[original-mismatch]: 'doubled' cannot be the original of 'meantTheSetter': that names the getter; for the setter, write 'of: doubled.set'  //~ fix[unsafe]: Write 'of: doubled.set'
  mutating func meantTheSetter(_ newValue: Float) -> (value: Void, pullback: (inout TangentVector) -> Float) { fatalError() }

  var halved: Float { fatalError() }  //~ note: 'halved' is the closest declaration
  @derivative(of: halved.set)  //~ error[original-mismatch]: 'halved' cannot be the original of 'noSetter': it has no setter
  mutating func noSetter(_ newValue: Float) -> (value: Void, pullback: (inout TangentVector) -> Float) { fatalError() }

  static func make(_ x: Float) -> Grid { fatalError() }  //~ note: this is the original
  @derivative(of: make)  //~ error[static-mismatch]: 'make(_:)' is static, so 'notStatic' must be 'static'  //~ fix[unsafe]: Add 'static'
  func notStatic(_ x: Float) -> (value: Grid, pullback: (TangentVector) -> Float) { fatalError() }

  func norm() -> Float { fatalError() }  //~ note: this is the original
  @derivative(of: norm)  //~ error[static-mismatch]: 'norm' is an instance member, so 'needlesslyStatic' must not be 'static'  //~ fix[unsafe]: Remove 'static'
  static func needlesslyStatic() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }

  func length() -> Float { fatalError() }  //~ note: 'length' is the closest declaration
  @derivative(of: length)  //~ error[original-mismatch]: 'length' cannot be the original of 'takesSelf': it takes 0 parameters, not 1; the derivative of an instance member is an instance method, and uses 'self'
  static func takesSelf(_ grid: Grid) -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }

  init(half x: Float) { fatalError() }  //~ note: this is the original
  @derivative(of: init(half:))  //~ error[static-mismatch]: 'init(half:)' is an initializer, so 'initializer' must be 'static'  //~ fix[unsafe]: Add 'static'
  func initializer(half x: Float) -> (value: Grid, pullback: (TangentVector) -> Float) { fatalError() }

  static func + (a: Grid, b: Grid) -> Grid { fatalError() }  //~ note: '+(_:_:)' is the closest declaration
  func area() -> Float { fatalError() }  //~ note: 'area' is the closest declaration
}

@derivative(of: Grid.area)  //~ error[original-mismatch]: 'area' cannot be the original of 'outsideTheType': it is a member of 'Grid', so 'outsideTheType' must be declared in an extension of 'Grid'
func outsideTheType(_ grid: Grid) -> (value: Float, pullback: (Float) -> Grid.TangentVector) { fatalError() }
@derivative(of: +)  //~ error[original-mismatch]: '+(_:_:)' cannot be the original of 'operatorOutside': it is a member of 'Grid', so 'operatorOutside' must be declared in an extension of 'Grid'
func operatorOutside(_ a: Grid, _ b: Grid) -> (value: Grid, pullback: (Grid.TangentVector) -> (Grid.TangentVector, Grid.TangentVector)) { fatalError() }

extension Double {
  @derivative(of: isLess)  //~ error[original-mismatch]: 'isLess(than:)' cannot be the original of 'wrongResult': it returns 'Bool', so 'value' must have that type, not 'Double'  //~ note: in Swift: 'isLess(than:)' is the closest declaration
  func wrongResult(than other: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) { fatalError() }
}

func root(_ x: Float) throws -> Float { fatalError() }  //~ note: 'root(_:)' is the closest declaration
@derivative(of: root)  //~ error[original-mismatch]: 'root(_:)' cannot be the original of 'doesNotThrow': it is declared 'throws', so 'doesNotThrow' must be too  //~ fix[unsafe]: Write 'throws'
func doesNotThrow(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

func logarithm(_ x: Float) throws(Failure) -> Float { fatalError() }  //~ note: 'logarithm(_:)' is the closest declaration
@derivative(of: logarithm)  //~ error[original-mismatch]: 'logarithm(_:)' cannot be the original of 'throwsAnything': it is declared 'throws(Failure)', so 'throwsAnything' must be too  //~ fix[unsafe]: Write 'throws(Failure)'
func throwsAnything(_ x: Float) throws -> (value: Float, pullback: (Float) -> Float) { fatalError() }

func fetch(_ x: Float) async throws -> Float { fatalError() }  //~ note: 'fetch(_:)' is the closest declaration
@derivative(of: fetch)  //~ error[original-mismatch]: 'fetch(_:)' cannot be the original of 'onlyAsync': it is declared 'throws', so 'onlyAsync' must be too  //~ fix[unsafe]: Write 'throws'
func onlyAsync(_ x: Float) async
  -> (value: Float, pullback: (Float) -> Float) { fatalError() }

func cube(_ x: Float) -> Float { fatalError() }  //~ note: 'cube(_:)' is the closest declaration
@derivative(of: cube)  //~ error[original-mismatch]: 'cube(_:)' cannot be the original of 'needlesslyThrows': it does not throw, so 'needlesslyThrows' must not throw either  //~ fix[unsafe]: Remove 'throws'
func needlesslyThrows(_ x: Float) throws(Failure) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

func apply(_ x: Float, _ body: () throws -> Void) rethrows -> Float { fatalError() }  //~ note: 'apply(_:_:)' is the closest declaration
@derivative(of: apply)  //~ error[original-mismatch]: 'apply(_:_:)' cannot be the original of 'doesNotRethrow': it is declared 'rethrows', so 'doesNotRethrow' must be too  //~ fix[unsafe]: Write 'rethrows'
func doesNotRethrow(_ x: Float, _ body: () throws -> Void) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

func relay<T>(_ x: T) -> T { fatalError() }  //~ note: 'relay(_:)' is the closest declaration
@derivative(of: relay)  //~ error[original-mismatch]: 'relay(_:)' cannot be the original of 'concrete': it is generic over 'T', and a derivative must have the same generic parameters, not concrete types for them
func concrete(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

func square<T: Numeric>(_ x: T) -> T { fatalError() }  //~ note: 'square(_:)' is the closest declaration
@derivative(of: square)  //~ error[original-mismatch]: 'square(_:)' cannot be the original of 'unconstrained': it requires 'U: Numeric', which 'unconstrained' must require too  //~ fix[unsafe]: Require 'U: Numeric'
func unconstrained<U: Differentiable>(_ x: U) -> (value: U, pullback: (U.TangentVector) -> U.TangentVector) { fatalError() }

func add(to total: inout Float, _ step: Float) {}  //~ note: 'add(to:_:)' is the closest declaration
@derivative(of: add)  //~ error[original-mismatch]: 'add(to:_:)' cannot be the original of 'notInout': its parameter 'total' is 'inout', and the derivative's must match  //~ fix[unsafe]: Add 'inout'
func notInout(to total: Float, _ step: Float) -> (value: Void, pullback: (inout Float) -> Float) { fatalError() }

func later(_ x: Float, _ body: @escaping () -> Void) -> Float { fatalError() }  //~ note: 'later(_:_:)' is the closest declaration
@derivative(of: later)  //~ error[original-mismatch]: 'later(_:_:)' cannot be the original of 'notEscaping': its parameter 'body' is '@escaping', and the derivative's must match  //~ fix[unsafe]: Add '@escaping'
func notEscaping(_ x: Float, _ body: () -> Void) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

func power(_ x: Float, _ n: Int) -> Float { fatalError() }  //~ note: 'power(_:_:)' is the closest declaration  //~ note: 'power(_:_:)' is the closest declaration
@derivative(of: power)  //~ error[original-mismatch]: 'power(_:_:)' cannot be the original of 'dropsParameter': it takes 2 parameters, not 1; a derivative takes them all, even those that are not in 'wrt:'
func dropsParameter(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
@derivative(of: power)  //~ error[original-mismatch]: 'power(_:_:)' cannot be the original of 'otherPrecision': its parameter 'x' is 'Float', not 'Double'
func otherPrecision(_ x: Double, _ n: Int) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

func repeated(_ x: Float, times: Int) -> Float { fatalError() }  //~ note: 'repeated(_:times:)' is the closest declaration
@derivative(of: repeated)  //~ error[original-mismatch]: 'repeated(_:times:)' cannot be the original of 'swapped': its parameters are in another order, so 'x' must come before 'times'  //~ fix[unsafe]: Reorder the parameters
func swapped(times: Int, _ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

func reset(_ x: inout Float) {}  //~ note: 'reset(_:)' is the closest declaration
@derivative(of: reset)  //~ error[original-mismatch]: 'reset(_:)' cannot be the original of 'returnsValue': it returns 'Void', so 'value' must have that type, not 'Float'
func returnsValue(_ x: inout Float) -> (value: Float, pullback: (inout Float) -> Void) { fatalError() }

protocol Shape: Differentiable { func perimeter() -> Float }  //~ note: 'perimeter' is the closest declaration
extension Shape {
  @derivative(of: perimeter)  //~ error[original-mismatch]: 'perimeter' cannot be the original of 'ofRequirement': it is a protocol requirement; give the derivative to a default in an extension of the protocol, or to each conforming type's own member
  func ofRequirement() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
}
