import _Differentiation

@diferentiable(reverse)  //~ error[misspelled-attribute]: there is no attribute '@diferentiable'; did you mean '@differentiable'?  //~ fix[unsafe]: Write '@differentiable'
func square(_ x: Float) -> Float { x * x }

@Derivative(of: square)  //~ error[misspelled-attribute]: there is no attribute '@Derivative'; did you mean '@derivative'?  //~ fix[unsafe]: Write '@derivative'
func vjpSquare(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { (x * x, { 2 * x * $0 }) }

@Differentiable  //~ error[misspelled-attribute]: there is no attribute '@Differentiable'; did you mean '@differentiable'?  //~ fix[unsafe]: Write '@differentiable'
func cube(_ x: Float) -> Float { x * x * x }

struct Layer {
  @propertyWrapper struct Transposed { var wrappedValue: Float }

  @Transposed var weight: Float
  @nonDerivative var count: Int  //~ error[misspelled-attribute]: there is no attribute '@nonDerivative'; did you mean '@noDerivative'?  //~ fix[unsafe]: Write '@noDerivative'
}
