import _Differentiation
import Glibc

@usableFromInline
@derivative(of: cbrt)
func vjpCbrt(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: cbrt)
public func vjpCbrt(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

@derivative(of: asinh)  //~ error[access-mismatch]: 'asinh(_:)' is public, so its derivative must be public or '@usableFromInline', not internal  //~ note: in Glibc: this is the original  //~ fix[unsafe]: Add '@usableFromInline'
func vjpAsinh(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@inlinable
@derivative(of: atan2)
func vjpAtan2(_ y: Double, _ x: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) { fatalError() }

@inlinable
@derivative(of: atan2)  //~ error[original-mismatch]: 'atan2(_:_:)' cannot be the original of 'vjpAtan2': its parameter 'y' is 'Double', not 'Float'  //~ note: in Glibc: 'atan2(_:_:)' is the closest declaration
func vjpAtan2(_ y: Float, _ x: Double) -> (value: Double, pullback: (Double) -> (Float, Double)) { fatalError() }

@usableFromInline
@derivative(of: hypot, wrt: x)
func vjpHypot(_ x: Double, _ y: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@usableFromInline
@derivative(of: tgammaf)
func vjpGamma(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

@usableFromInline
@derivative(of: lround)  //~ error[result-not-differentiable]: the result of 'lround(_:)' cannot be differentiated, because 'Int' does not conform to 'Differentiable'
func vjpLround(_ x: Double) -> (value: Int, pullback: (Int) -> Double) { fatalError() }

@usableFromInline
@derivative(of: Swift.abs)
func vjpAbs<T: Comparable & SignedNumeric & Differentiable>(_ x: T)
  -> (value: T, pullback: (T.TangentVector) -> T.TangentVector) { fatalError() }

@usableFromInline
@derivative(of: max)
func vjpMax<T: Comparable & Differentiable>(_ x: T, _ y: T)
  -> (value: T, pullback: (T.TangentVector) -> (T.TangentVector, T.TangentVector)) { fatalError() }

@usableFromInline
@derivative(of: min)  //~ error[original-mismatch]: 'min(_:_:)' cannot be the original of 'vjpMin': it is generic over 'T', and a derivative must have the same generic parameters, not concrete types for them  //~ note: in Swift: 'min(_:_:)' is the closest declaration
func vjpMin(_ x: Double, _ y: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) { fatalError() }

@usableFromInline
@derivative(of: min)  //~ error[original-mismatch]: 'min(_:_:)' cannot be the original of 'jvpMin': it requires 'T: Comparable', which 'jvpMin' must require too  //~ note: in Swift: 'min(_:_:)' is the closest declaration  //~ fix[unsafe]: Require 'T: Comparable'
func jvpMin<T: Differentiable>(_ x: T, _ y: T)
  -> (value: T, differential: (T.TangentVector, T.TangentVector) -> T.TangentVector) { fatalError() }

extension Double {
  @usableFromInline
  @derivative(of: magnitude)
  func vjpMagnitude() -> (value: Double, pullback: (Double) -> Double) { fatalError() }

  @usableFromInline
  @derivative(of: squareRoot)  //~ error[original-mismatch]: 'squareRoot' cannot be the original of 'jvpSquareRoot': it is a member of 'FloatingPoint', so 'jvpSquareRoot' must be declared in an extension of 'FloatingPoint'  //~ note: in Swift: 'squareRoot' is the closest declaration
  func jvpSquareRoot() -> (value: Double, differential: (Double) -> Double) { fatalError() }

  @usableFromInline
  @derivative(of: negate)
  mutating func vjpNegate() -> (value: Void, pullback: (inout Double) -> Void) { fatalError() }
}

// options: --class-parameters values
