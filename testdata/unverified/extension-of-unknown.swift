// `Element` may be a generic parameter of the unknown type, so its requirements count.
import Buffers  //~ warning[missing-module]: cannot load module 'Buffers', which leaves 2 attributes unverified; supply its sources with --module Buffers=PATH or its interface with -I DIR
import _Differentiation

protocol Vector {}

extension Buffer where Element: AdditiveArithmetic {
  func scaled(_ x: Float) -> Float { x }

  @derivative(of: scaled, wrt: x)
  func vjpScaled(_ x: Float) -> (value: Float, pullback: (Float) -> Float) where Element: Differentiable {
    fatalError()
  }

  @derivative(of: shifted, wrt: x)  //~ note: this attribute is unverified: 'Element' may be declared in a missing module
  func vjpShifted(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
}

extension Buffer where Element: Vector {
  func scaled(_ x: Float) -> Float { x }
  func shifted(_ x: Float) -> Float { x }
}

extension Buffer {
  @transpose(of: total, wrt: self)  //~ note: this attribute is unverified: 'Buffer' may be declared in a missing module
  static func transposeTotal(_ seed: Float) -> Buffer { fatalError() }
}
