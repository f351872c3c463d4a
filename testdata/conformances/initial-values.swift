// The types of properties that have only an initial value decide what is left out of the tangent.
import Foundation
import _Differentiation

struct Reading: Differentiable {
  var half = 1.0 / 2
  var zeros = Array(repeating: 0.0, count: 3)
  var origin = SIMD2<Double>.zero
  var noise = Float.random(in: 0...1)
  var root = sqrt(2.0)
  var larger = max(1.0, 2)
  var largerInteger = max(1, 2)  //~ warning[property-not-differentiable]: 'largerInteger' is excluded from 'TangentVector', because 'Int' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
  var count = [1.0, 2.0].count  //~ warning[property-not-differentiable]: 'count' is excluded from 'TangentVector', because 'Int' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
  var curve = { (x: Float) in x }  //~ warning[property-not-differentiable]: 'curve' is excluded from 'TangentVector', because '(Float) -> Float' is a function; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
  var parsed = Float("1")
  var taken = Date()  //~ warning[property-not-differentiable]: 'taken' is excluded from 'TangentVector', because 'Date' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
}
