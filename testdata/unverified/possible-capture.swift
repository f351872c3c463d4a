import _Differentiation
import Shapes  //~ note[unverified-body]: 2 bodies left unverified: cannot load module 'Shapes'; supply its sources with --module Shapes=PATH or its interface with -I DIR

// Without its type, a name may be a member of `self` or a global. That must not make the closure a
// certain capture of the varied `self`, which would be an error.
struct Grid: Differentiable {
  var scale: Float

  @differentiable(reverse, wrt: self)
  func scaled(rank: Int) -> Float {
    scale * Float({ () -> Int in validate(rank); return rank }())  //~ note: this body is unverified: 'validate' may be declared in a missing module
  }

  @differentiable(reverse, wrt: self)
  mutating func update(rank: Int) {
    scale *= Float({ () -> Int in validate(rank); return rank }())  //~ note: this body is unverified: 'validate' may be declared in a missing module
  }

  @differentiable(reverse, wrt: self)  //~ note: this attribute requires the derivative
  func captures(rank: Int) -> Float {  //~ note: the derivative is with respect to 'self'
    scale * Float({ () -> Int in validate(self); return rank }())  //~ error[non-differentiable-result]: cannot differentiate this closure with respect to 'self': the result is used, and its type 'Int' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
  }
}
