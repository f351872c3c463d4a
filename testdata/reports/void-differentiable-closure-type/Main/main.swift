import _Differentiation

protocol Timeline: Sequence {}

extension Timeline {
  func visitEvents(_ visitor: @differentiable(reverse) (Void) -> Void) {}  //~ error[function-type-without-result]: a differentiable function type that returns nothing needs a differentiable 'inout' parameter
}
