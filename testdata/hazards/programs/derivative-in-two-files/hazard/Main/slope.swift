import _Differentiation

@derivative(of: snap)  //~ warning[derivative-in-two-files]: two files emit the derivative of 'snap(_:)', so a build without '-wmo', such as a debug build, fails with duplicate symbols; move this derivative to the original's file, or remove the '@differentiable' attribute  //~ fix[display-only]: Remove the '@differentiable' attribute
func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }
