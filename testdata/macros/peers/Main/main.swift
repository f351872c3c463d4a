// A macro may declare an original or a type, so not finding one is no error.
import Lib
import _Differentiation

@Twice func scale(_ x: Float) -> Float { x }
@derivative(of: scale2)  //~ warning[unverified]: this attribute is unverified: the macro '@Twice' may declare 'scale2'
func vjpScale2(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

@Twice struct Weight {}
@differentiable(reverse) func weigh(_ x: Weight2) -> Float { 0 }  //~ warning[unverified]: this attribute is unverified: the macro '@Twice' may declare 'Weight2'

struct WithPeer {
  @Twice func shift(_ x: Float) -> Float { x }
  @derivative(of: shift2)  //~ warning[unverified]: this attribute is unverified: the macro '@Twice' may declare 'shift2'
  func vjpShift2(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
}

struct WithMembers {}
@Members extension WithMembers {
  @derivative(of: generated)  //~ warning[unverified]: this attribute is unverified: the macro '@Members' may declare 'generated'
  func vjpGenerated(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
}

struct WithoutMacro {
  @derivative(of: absent)  //~ error[original-not-found]: there is no member 'absent' of 'WithoutMacro'
  func vjpAbsent(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
}
