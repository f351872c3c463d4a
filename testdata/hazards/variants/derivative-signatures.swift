import Glibc
import _Differentiation

struct Meter: Differentiable {
  var total = 0.0

  mutating func one(_ a: Double, _ count: Int) {}
  @derivative(of: one)
  mutating func vjpOne(_ a: Double, _ count: Int) -> (value: Void, pullback: (inout TangentVector) -> Double) { fatalError() }

  func reading(_ a: Double, _ b: Double) -> Double { a }
  @derivative(of: reading)
  func vjpReading(_ a: Double, _ b: Double) -> (value: Double, pullback: (Double) -> (TangentVector, Double, Double)) { fatalError() }

  subscript(at: Double) -> Double { get { total } set { total = newValue } }  //~ note: this is the original
  @derivative(of: subscript.set)  //~ warning[pullback-reordered]: swiftc reorders the results of a mutating method's pullback, so in every build 'newValue' gets the gradient of 'at'; register the derivative for a static function with an 'inout' parameter, and call that
  mutating func vjpSet(_ newValue: Double, _ at: Double) -> (value: Void, pullback: (inout TangentVector) -> (Double, Double)) { fatalError() }
}

func rotated(_ a: Double, _ b: Double, _ c: Double) -> Double { a }  //~ note: this is the original
@derivative(of: rotated, wrt: 0)
func vjpRotated(_ b: Double, _ c: Double, _ a: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }  //~ warning[parameter-names-permuted]: parameters match by position, so in every build 'b' receives the original's 'a'; list the parameters, and their tangents, in the order of 'rotated(_:_:_:)'

func shifted(_ x: Double, _ y: Double) -> Double { x }
@derivative(of: shifted, wrt: 0)
func vjpShifted(_ y: Double, _ z: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

func labelled(from a: Double, to b: Double) -> Double { a }
@derivative(of: labelled, wrt: 0)
func vjpLabelled(from b: Double, to a: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

func unlike(_ x: Double, _ n: Int) -> Double { x }
@derivative(of: unlike)
func vjpUnlike(_ n: Double, _ x: Int) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

// A C function's parameters have no names.
@derivative(of: atan2)
public func vjpAtan2(y: Double, x: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) { fatalError() }

// The library has this one.
@derivative(of: sin)  //~ warning[derivative-in-two-modules]: '_Differentiation' and 'Main' both register a pullback of 'sin(_:)', and which one runs depends on the caller's module, the link and '-O'; keep one, or register one for a wrapper function  //~ note: in _Differentiation: a pullback is registered with respect to 'x'
public func vjpSin(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

func waits(_ x: Double) async -> Double { x }
@derivative(of: waits)
func vjpWaits(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }
