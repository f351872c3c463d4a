// 'throws' goes before the arrow, whatever surrounds it.

import _Differentiation

enum Failure: Error { case negative }

func generic<E: Error>(_ x: Float, _ error: E) throws(E) -> Float { x }  //~ note: 'generic(_:_:)' is the closest declaration
@derivative(of: generic)  //~ error[original-mismatch]: 'generic(_:_:)' cannot be the original of 'renamed': it is declared 'throws(F)', so 'renamed' must be too  //~ fix[unsafe]: Write 'throws(F)'
func renamed<F: Error>(_ x: Float, _ error: F)->(value: Float, pullback: (Float) -> Float) { fatalError() }

func callback(_ x: Float, _ body: () throws -> Void = {}) throws -> Float { x }  //~ note: 'callback(_:_:)' is the closest declaration
@derivative(of: callback)  //~ error[original-mismatch]: 'callback(_:_:)' cannot be the original of 'afterDefault': it is declared 'throws', so 'afterDefault' must be too  //~ fix[unsafe]: Write 'throws'
func afterDefault(
  _ x: Float, _ body: () throws -> Void = {},
) /* no effect */ -> (value: Float, pullback: (Float) -> Float) { fatalError() }

func plain(_ x: Float) -> Float { x }  //~ note: 'plain(_:)' is the closest declaration
@derivative(of: plain)  //~ error[original-mismatch]: 'plain(_:)' cannot be the original of 'onItsOwnLine': it does not throw, so 'onItsOwnLine' must not throw either  //~ fix[unsafe]: Remove 'throws'
func onItsOwnLine(_ x: Float)
  throws
  -> (value: Float, pullback: (Float) -> Float)
{ fatalError() }

struct Grid: Differentiable {
  var level: Float

  var checked: Float { get throws(Failure) { level } }  //~ note: 'checked' is the closest declaration
  @derivative(of: checked)  //~ error[original-mismatch]: 'checked' cannot be the original of 'getter': it is declared 'throws(Failure)', so 'getter' must be too  //~ fix[unsafe]: Write 'throws(Failure)'
  func getter() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }

  init(checking x: Float) throws { level = x }  //~ note: 'init(checking:)' is the closest declaration
  @derivative(of: init(checking:)) private func initializer(checking x: Float) -> (value: Grid, pullback: (Grid) -> Float) { fatalError() }  //~ error[original-mismatch]: 'init(checking:)' cannot be the original of 'initializer': it is declared 'throws', so 'initializer' must be too  //~ fix[unsafe]: Write 'throws'

  static prefix func - (grid: Grid) throws -> Grid { grid }
  @derivative(of: -) func vjpNegated(_ grid: Grid) -> (Grid, (Grid) -> Grid) { fatalError() }  //~ error[wrong-value-label]: the first element of a derivative's result must be labelled 'value:'  //~ fix[unsafe]: Label it 'value:'
}
