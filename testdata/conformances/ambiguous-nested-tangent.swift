// order matters: an earlier declaration may make the compiler derive a nested type's tangent.
import _Differentiation

struct Network: Differentiable { var gain: Float }

func takeBlock(_ block: Network.Block) {}
// A reference in a body is checked after all declarations, so it has no effect.
func makeHead() { _ = Network.Head() }

extension Network {
  struct Block: Differentiable {
    func energy() -> Float { 0 }
    @derivative(of: energy)  //~ warning[unverified]: this attribute is unverified: 'TangentVector' may refer to the tangent of 'Block' or of an enclosing type, depending on the compiler's order; write 'Self.TangentVector'
    func vjpEnergy() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
  }

  struct Head: Differentiable {
    func energy() -> Float { 0 }
    @derivative(of: energy)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> Head.TangentVector': its result is the tangent of 'self', which is 'Head.TangentVector', not 'TangentVector'  //~ fix[unsafe]: Write '(Float) -> Head.TangentVector'
    func vjpEnergy() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }  //~ note: the pullback's type is written here
  }
}
