// A call is of the type that its name means there, not of any type with that name.

import _Differentiation

enum Old {
  struct Gain: Differentiable { @noDerivative var channel: Int; var bass: Double }  //~ note: this property has no tangent, and a later one has  //~ note: this property has no tangent, and a later one has  //~ note: this property has no tangent, and a later one has

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  static func inside(_ x: Double) -> Double { Gain(channel: 1, bass: x).bass }  //~ warning[memberwise-initializer]: differentiating the memberwise initializer of 'Gain' gives a wrong gradient or crashes swiftc in every build; declare 'channel' after the differentiable properties, or write the initializer
}

enum New {
  struct Gain: Differentiable { var channel: Double; var bass: Double }

  @differentiable(reverse)
  static func inside(_ x: Double) -> Double { Gain(channel: 1, bass: x).bass }
  static func called() -> Double { gradient(at: 1.0) { x in Gain(channel: 1, bass: x).bass } }
}

enum Generic<T> {
  struct Gain: Differentiable { @noDerivative var channel: Int; var bass: Double }  //~ note: this property has no tangent, and a later one has
}

typealias Gain = Old.Gain

@differentiable(reverse)  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative
func qualified(_ x: Double) -> Double {
  let new = New.Gain(channel: 1, bass: x)
  let old = Main.Old.Gain.init(channel: 1, bass: x)  //~ warning[memberwise-initializer]: differentiating the memberwise initializer of 'Gain' gives a wrong gradient or crashes swiftc in every build; declare 'channel' after the differentiable properties, or write the initializer
  let generic = Generic<Array<Int>>.Gain(channel: 1, bass: x)  //~ warning[memberwise-initializer]: differentiating the memberwise initializer of 'Gain' gives a wrong gradient or crashes swiftc in every build; declare 'channel' after the differentiable properties, or write the initializer
  return new.bass * old.bass * generic.bass
}

@differentiable(reverse)
func hiddenByALocal(_ x: Double) -> Double {
  struct Gain: Differentiable { var channel: Double; var bass: Double }
  return Gain(channel: 1, bass: x).bass
}

print(gradient(at: 1.0) { x in Gain(channel: 1, bass: x).bass })  //~ warning[memberwise-initializer]: differentiating the memberwise initializer of 'Gain' gives a wrong gradient or crashes swiftc in every build; declare 'channel' after the differentiable properties, or write the initializer  //~ note: this conversion to a '@differentiable' function type requires the derivative
