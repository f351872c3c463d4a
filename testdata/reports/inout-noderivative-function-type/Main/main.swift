import _Differentiation

typealias Accumulator = @differentiable(reverse) (inout @noDerivative Double, Double) -> Void  //~ error[function-type-without-result]: a differentiable function type that returns nothing needs a differentiable 'inout' parameter

func addDeposit(_ total: inout Double, _ deposit: Double) { total += deposit }

let accumulator: Accumulator = addDeposit
