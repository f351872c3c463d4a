import _Differentiation

struct Gapped: Differentiable {
  var first: Double
  @noDerivative var mask: [Bool]  //~ note: this property has no tangent, and a later one has  //~ note: this property has no tangent, and a later one has  //~ note: this property has no tangent, and a later one has
  var gain: Double

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  func doubled() -> Gapped { Self(first: first, mask: mask, gain: 2 * gain) }  //~ warning[memberwise-initializer]: differentiating the memberwise initializer of 'Gapped' gives a wrong gradient or crashes swiftc in every build; declare 'mask' after the differentiable properties, or write the initializer
}

struct Boxed<T: Differentiable>: Differentiable {
  @noDerivative var tag: Int
  var value: T
}

struct Written: Differentiable {
  @noDerivative var tag: Int
  var value: Double
  init(tag: Int, value: Double) { self.tag = tag; self.value = value }
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func throughALocal(_ x: Double) -> Double {
  let twice: Double = 2 * x
  return Gapped(first: 0, mask: [], gain: twice).gain  //~ warning[memberwise-initializer]: differentiating the memberwise initializer of 'Gapped' gives a wrong gradient or crashes swiftc in every build; declare 'mask' after the differentiable properties, or write the initializer
}

@differentiable(reverse)
func spared(_ x: Double) -> Double {
  let constant = Gapped(first: 0, mask: [true], gain: withoutDerivative(at: x))
  let before = Gapped(first: x, mask: [], gain: 1)
  return constant.gain * before.first * Boxed(tag: 0, value: x).value * Written(tag: 0, value: x).value
}

func inAClosure() -> Double { gradient(at: 1.0) { x in Gapped(first: 0, mask: [], gain: x).gain } }  //~ warning[memberwise-initializer]: differentiating the memberwise initializer of 'Gapped' gives a wrong gradient or crashes swiftc in every build; declare 'mask' after the differentiable properties, or write the initializer  //~ note: this conversion to a '@differentiable' function type requires the derivative
func notDifferentiated(_ x: Double) -> Gapped { Gapped(first: 0, mask: [], gain: x) }

struct Spring: Differentiable {
  var stiffness: Double
  var length: Double
  var mass: Double

  struct TangentVector: Differentiable, AdditiveArithmetic {  //~ note: this is the tangent type  //~ note: this is the tangent type
    var stiffness: Double
    var mass: Float
  }
  mutating func move(by step: TangentVector) {}

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  func energy() -> Double { stiffness * length }  //~ error[tangent-member-missing]: cannot differentiate the property 'length': 'TangentVector' has no stored property 'length: Double'; add one, or mark 'length' '@noDerivative'  //~ note: the derivative is with respect to 'self'

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  func weight() -> Double { 9.8 * self.mass }  //~ error[tangent-member-wrong-type]: cannot differentiate the property 'mass': 'TangentVector.mass' must have the type 'Double'  //~ note: the derivative is with respect to 'self'

  @differentiable(reverse)
  func force() -> Double {
    print(length)
    return length > 0 ? stiffness * withoutDerivative(at: length) : 0
  }
}

struct Mass: Differentiable {
  var grams = 1.0

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  consuming func squared() -> Double { grams * grams }  //~ error[ownership-parameter]: cannot differentiate a use of the 'consuming' parameter 'self'; write '__consuming', or register a '@derivative'  //~ note: the derivative is with respect to 'self'  //~ fix[unsafe]: Write '__consuming'

  @differentiable(reverse)
  __consuming func cubed() -> Double { grams * grams * grams }
}

@differentiable(reverse)
func unused(_ x: borrowing Double, _ y: Double) -> Double { y }

@differentiable(reverse)
func byAddress<T: Differentiable>(_ x: borrowing T) -> T { copy x }

@differentiable(reverse, wrt: y)
func constant(_ x: borrowing Double, _ y: Double) -> Double { x * y }

@differentiable(reverse where T == Double)
func relay<T>(_ x: T, _ y: T, _ first: Bool) -> T {
  if first { return x }
  return y
}

@differentiable(reverse where T == Double)  //~ warning[attribute-fixes-parameter]: this attribute fixes 'T' to 'Double', which crashes swiftc in a '-Onone' build; put it on an overload for 'Double'
func joined<T>(_ x: [T]) -> [T] { x + x }  //~ note: this is the original

@differentiable(reverse)
func marked(_ x: Double, _ steps: @noDerivative Int) -> Double { x }
