// Parameters move, and a setter gets its new value.

import _Differentiation

struct Table<Element: Differentiable>: Differentiable {
  var first: Element

  subscript(index: Int) -> Element {  //~ note: 'subscript(_:).set' is the closest declaration
    get { first }
    set {}
  }
  @derivative(of: subscript(_:).set)  //~ error[original-mismatch]: 'subscript(_:).set' cannot be the original of 'newValueLast': a setter takes its new value first and the indices after it, so 'newValue' must come first  //~ fix[unsafe]: Move the new value first
  mutating func newValueLast(_ index: Int, newValue: Element) -> (value: Void, pullback: (inout TangentVector) -> Element.TangentVector) { fatalError() }

  subscript<Key: Hashable>(key key: Key) -> [Element] {  //~ note: 'subscript(key:).set' is the closest declaration
    get { [] }
    set {}
  }
  @derivative(of: subscript(key:).set)  //~ error[original-mismatch]: 'subscript(key:).set' cannot be the original of 'noNewValue': it takes 2 parameters, not 1; a setter takes its new value first  //~ fix[unsafe]: Add '_ newValue: [Element]'
  func noNewValue<K>(key: K) -> (value: (), pullback: (inout TangentVector) -> Void) { fatalError() }

  var last: Element {  //~ note: 'last.set' is the closest declaration
    get { first }
    set {}
  }
  @derivative(of: last.set)  //~ error[original-mismatch]: 'last.set' cannot be the original of 'noParameter': it takes 1 parameter, not 0; a setter takes its new value first  //~ fix[unsafe]: Add '_ newValue: Element'
  mutating func noParameter() -> (value: Void, pullback: (inout TangentVector) -> Element.TangentVector) { fatalError() }
}

typealias Count = Int
func update(_ total: inout Float, _ step: Float, times: Int = 1) {}  //~ note: 'update(_:_:times:)' is the closest declaration
@derivative(of: update)  //~ error[original-mismatch]: 'update(_:_:times:)' cannot be the original of 'rotated': its parameters are in another order, so 'step' must come before 'times'  //~ fix[unsafe]: Reorder the parameters
func rotated(times: Count = 1, _ total: inout Float, _ step: Float) -> (value: Void, pullback: (inout Float) -> Float) { fatalError() }

func sum(_ x: Float, _ y: Float) -> Float { x + y }
@derivative(of: sum, wrt: x, y)  //~ error[malformed-attribute]: malformed '@derivative': list several parameters in parentheses, as in 'wrt: (x, y)'  //~ fix[safe]: Add parentheses
func noParentheses(_ x: Float, _ y: Float) -> (pullback: (Float) -> (Float, Float), `value`: Float) { fatalError() }
