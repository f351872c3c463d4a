import _Differentiation

enum Padding { case same, edge }

@differentiable(reverse)
func softsign(_ x: Float) -> Float { fatalError() }

@differentiable(reverse, wrt: x)
@differentiable(reverse, wrt: (x, slope))
func leakyRectifier(_ x: Float, slope: Float) -> Float { fatalError() }

@differentiable(reverse, wrt: (ceiling, x))  //~ error[wrt-out-of-order]: 'wrt:' must list parameters once each, in the order in which they are declared; write 'wrt: (x, ceiling)'  //~ fix[unsafe]: Write 'wrt: (x, ceiling)'
func clipped(_ x: Float, ceiling: Float) -> Float { fatalError() }

@differentiable(reverse, wrt: scale)  //~ error[wrt-unknown-name]: 'swish(_:scale:)' has no parameter named 'scale'; that is an argument label, and 'wrt:' takes the name after it: write 'beta'  //~ fix[safe]: Write 'beta'
func swish(_ x: Double, scale beta: Double) -> Double { fatalError() }

@differentiable(reverse, wrt: temperature)
func softmax(_ logits: [Double], at temperature: Double) -> [Double] { fatalError() }

@differentiable(reverse)
func pooled(_ signal: [Float], window: Int, padding: Padding) -> [Float] { fatalError() }

@differentiable(reverse)  //~ error[result-not-differentiable]: the result of 'winningIndex(_:)' cannot be differentiated, because 'Int' does not conform to 'Differentiable'
func winningIndex(_ logits: [Float]) -> Int { 0 }

@differentiable(reverse, wrt: (0, 2))
func gated(_ x: Float, enabled: Bool, gate: Float) -> Float { fatalError() }

@differentiable(reverse, wrt: (0, 2))  //~ error[wrt-index-out-of-range]: there is no parameter at index 2; indices count from 0, and the original has 2 parameters
func maxout(_ a: Float, _ b: Float) -> Float { fatalError() }

@differentiable(reverse)  //~ error[nothing-to-differentiate]: 'positionalEncoding(position:depth:)' has no differentiable parameter: for 'position', 'Int' does not conform to 'Differentiable'; for 'depth', 'Int' does not conform to 'Differentiable'
func positionalEncoding(position: Int, depth: Int) -> [Float] { [] }

@differentiable(reverse, wrt: (x, 1))
func hardShrink(_ x: Double, lambda: Double) -> Double { fatalError() }

@differentiable(reverse, wrt: (x, order))  //~ error[parameter-not-differentiable]: 'order' cannot be in 'wrt:', because 'Int' does not conform to 'Differentiable'  //~ fix[display-only]: Write 'wrt: x'
func hermite(_ x: Double, order: Int) -> Double { fatalError() }

struct ParametricRectifier: Differentiable {
  var alpha: Float

  @differentiable(reverse)
  @differentiable(reverse, wrt: x)
  func callAsFunction(_ x: Float) -> Float { fatalError() }

  @differentiable(reverse, wrt: (self, x))
  func mirrored(_ x: Float) -> Float { fatalError() }

  @differentiable(reverse, wrt: (x, self))  //~ error[wrt-self-not-first]: 'self' must come first in 'wrt:'; write 'wrt: (self, x)'  //~ fix[unsafe]: Write 'wrt: (self, x)'
  func shifted(_ x: Float) -> Float { fatalError() }

  @differentiable(reverse)
  func penalty() -> Float { alpha }
}

// options: --skip-bodies --class-parameters values
