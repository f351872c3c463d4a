import _Differentiation

@inlinable
@differentiable(reverse)  //~ note: this attribute requests a derivative with respect to 'x'
public func snap(_ x: Double) -> Double { x }

@derivative(of: snap)  //~ warning[derivative-not-inlinable]: 'snap(_:)' is inlinable and this derivative is not, so before Swift 6.3 a build without '-wmo' makes clients built with '-O' ignore it; mark the derivative '@inlinable'  //~ fix[unsafe]: Mark the derivative '@inlinable'
public func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }
