// A bare `TangentVector` in a nested type means the outer type's, until the inner one is derived.
// options: --class-parameters values
// order matters: the compiler derives a tangent when it first needs it.
import _Differentiation

struct Network: Differentiable { var gain: Float }

// Neither a comment on Network.Block nor a longer name is a use of it.
let size = MemoryLayout<Network.Blocks>.size

extension Network {
  enum Blocks {}

  struct Block: Differentiable {
    func energy() -> Float { 0 }

    @derivative(of: energy)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> Block.TangentVector': its result is the tangent of 'self', which is 'Block.TangentVector', not 'TangentVector'  //~ fix[unsafe]: Write '(Float) -> Block.TangentVector'
    func vjpEnergy() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }  //~ note: the pullback's type is written here
  }

  struct Head: Differentiable {
    @differentiable(reverse)
    func energy() -> Float { 0 }

    @derivative(of: energy)
    func vjpEnergy() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
  }

  final class Cell: Differentiable {
    func energy() -> Float { 0 }

    @derivative(of: energy)
    func vjpEnergy() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
  }

  struct Tail: Differentiable {
    func energy() -> Float { 0 }
  }
}

extension Network.Tail {
  @derivative(of: energy)
  func vjpEnergy() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
}
