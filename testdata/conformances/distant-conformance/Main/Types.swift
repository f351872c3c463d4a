// A tangent is derived for a conformance in another file, but 'move(by:)' is not.
// options: --class-parameters values
import _Differentiation

struct Vector: AdditiveArithmetic { var x: Float }
struct Moved {
  var x: Float
  var count: Int  //~ warning[property-not-differentiable]: 'count' is excluded from 'TangentVector', because 'Int' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
}
struct Unmoved { var x: Float }
