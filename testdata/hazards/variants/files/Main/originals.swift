import _Differentiation

protocol Curve {
  @differentiable(reverse)
  func height(_ x: Double) -> Double
}

struct Line: Curve {
  func height(_ x: Double) -> Double { x }  //~ note: this member inherits '@differentiable' from 'Curve' with respect to 'x'
}

func plain(_ x: Double) -> Double { x }

func split(_ x: Double) -> Double { x }
@derivative(of: split)  //~ note: a pullback is registered here with respect to 'x'
func vjpSplit(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }
