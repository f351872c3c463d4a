import _Differentiation

@inlinable
public func snap(_ x: Double) -> Double { x }

@derivative(of: snap)  //~ warning[derivative-not-inlinable]: 'snap(_:)' is inlinable and this derivative is not, so before Swift 6.3 a build without '-wmo' crashes swiftc; mark the derivative '@inlinable'  //~ fix[unsafe]: Mark the derivative '@inlinable'
public func vjpSnap(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { 100 * $0 }) }

@inlinable
@differentiable(reverse)
public func twice(_ x: Double) -> Double { 2 * snap(x) }  //~ note: this inlinable function needs the derivative
