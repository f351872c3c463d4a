import _Differentiation

extension Vector: Differentiable {}
extension Moved: Differentiable {
  mutating func move(by offset: TangentVector) {}
}
extension Unmoved: Differentiable {}  //~ error[incomplete-differentiable]: 'Unmoved' does not conform to 'Differentiable': 'move(by:)' is derived only in the type's own file, so it needs 'mutating func move(by offset: TangentVector)'
