// An overload in between does not hide what is overridden.
// options: --skip-bodies --class-parameters values
import _Differentiation

class Base: Differentiable {
  @differentiable(reverse)
  func energy(x: Float) -> Float { fatalError() }  //~ note: this is the inherited method
}
class Middle: Base {
  @differentiable(reverse)
  func energy(x: Float) -> Double { fatalError() }  //~ note: this is the inherited method
}
class Leaf: Middle {
  override func energy(x: Float) -> Float { fatalError() }  //~ error[override-not-differentiable]: 'energy(x:)' needs '@differentiable(reverse)' to match the method of that name in 'Base'; the attribute is not inherited  //~ fix[unsafe]: Add '@differentiable(reverse)'  //~ error[override-not-differentiable]: 'energy(x:)' needs '@differentiable(reverse)' to match the method of that name in 'Middle'; the attribute is not inherited  //~ fix[unsafe]: Add '@differentiable(reverse)'
}
