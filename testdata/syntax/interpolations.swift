import _Differentiation

func describe(_ xs: [Float]) -> String {
  let plain = "\(xs.map { $0 * 2 }) { @differentiable(reverse) func text(_ n: Int) -> Int }"
  let line = "\({ @differentiable(reverse) func count(_ n: Int) -> Float { 0 }; return 1 }())"  //~ error[nothing-to-differentiate]: 'count(_:)' has no differentiable parameter: for 'n', 'Int' does not conform to 'Differentiable'
  let raw = #"\({ @differentiable }) \#("\({ struct Local: Differentiable { var n: Int }; return 1 }())")"#  //~ warning[property-not-differentiable]: 'n' is excluded from 'TangentVector', because 'Int' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'
  return plain + line + raw + """
    \({
      func twice(_ x: Float) -> Float { 2 * x }
      @differentiable(reverse, wrt: y)  //~ error[wrt-unknown-name]: 'half(_:)' has no parameter named 'y'; did you mean 'x'?  //~ fix[safe]: Write 'x'
      func half(_ x: Float) -> Float { x / 2 }
      return twice(half(1))
    }()) and \(xs.count)
    """
}

let cast = "\(nil as (@differentiable(reverse) (Int) -> Float)? as Any)"  //~ error[function-type-parameter]: a differentiable function type cannot take this parameter, because 'Int' does not conform to 'Differentiable'

@differentiable(reverse, wrt: z)  //~ error[wrt-unknown-name]: 'after(_:)' has no parameter named 'z'; did you mean 'x'?  //~ fix[safe]: Write 'x'
func after(_ x: Float) -> Float { x }
