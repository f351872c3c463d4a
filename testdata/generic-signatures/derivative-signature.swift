// The derivative signature is the original's plus the attribute's `where`, and it is there even
// when there is no `where`.
import _Differentiation

struct Grid<Cell: Equatable> {
  @differentiable(reverse)
  func blend<Weight: Differentiable>(_ weight: Weight, count: Int) -> Weight { weight }

  @differentiable(reverse where Cell: Differentiable, Cell.TangentVector == Other)
  func pick<Other>(_ cell: Cell, _ other: Other) -> Other { other }

  @differentiable(reverse where Cell: Hashable)  //~ error[nothing-to-differentiate]: 'count(_:)' has no differentiable parameter: for 'cell', 'Cell' does not conform to 'Differentiable'; for 'self', 'Grid<Cell>' does not conform to 'Differentiable'; add 'where Cell: Differentiable'  //~ fix[unsafe]: Require 'Cell: Differentiable'
  func count(_ cell: Cell) -> Float { 0 }
}
