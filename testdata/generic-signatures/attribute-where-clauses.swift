import _Differentiation

struct Tensor<Scalar> {
  var storage: [Scalar]
}

extension Tensor: Differentiable where Scalar: Differentiable {}

class Backend {}
class VectorBackend: Backend {}

extension Tensor {
  @differentiable(reverse where Scalar: Differentiable)
  func reversedAxes() -> Tensor { self }

  @differentiable(reverse)  //~ error[no-parameters]: 'flattened' has no parameters to differentiate with respect to, and 'Tensor<Scalar>' is differentiable only where 'Scalar: Differentiable'; add 'where Scalar: Differentiable'  //~ fix[unsafe]: Require 'Scalar: Differentiable'
  func flattened() -> Tensor { self }

  @differentiable(reverse, wrt: (self, other) where Scalar == Float)
  func concatenated(with other: Tensor) -> Tensor { self }

  @differentiable(reverse, wrt: fill where Scalar: Numeric)  //~ warning[unmet-condition]: swiftc accepts this, but no derivative can flow through 'fill', because 'Scalar' does not conform to 'Differentiable'; add 'where Scalar: Differentiable'  //~ fix[display-only]: Require 'Scalar: Differentiable'
  func padded(with fill: Scalar) -> Float { 0 }

  @differentiable(reverse, wrt: self where Scalar: Differentiable, Output: Differentiable)
  func cast<Output>(to type: Output.Type) -> Tensor<Output> { fatalError() }

  @differentiable(reverse, wrt: self where Scalar: Differentiable)  //~ warning[unmet-condition]: swiftc accepts this, but no derivative can flow through the result, because 'Tensor<Output>' is differentiable only where 'Output: Differentiable'; add 'where Output: Differentiable'  //~ fix[display-only]: Require 'Output: Differentiable'
  func reinterpreted<Output>(as type: Output.Type) -> Tensor<Output> { fatalError() }

  @differentiable(reverse where Scalar: Differentiable, Device: VectorBackend)
  func moved<Device: Backend>(to device: Device) -> Tensor { self }

  func sum() -> Scalar where Scalar: AdditiveArithmetic { fatalError() }  //~ note: 'sum' is the closest declaration
}

extension Tensor where Scalar: Differentiable {
  @derivative(of: reversedAxes)
  func vjpReversedAxes() -> (value: Tensor, pullback: (TangentVector) -> TangentVector) { fatalError() }

  @derivative(of: sum)  //~ error[original-mismatch]: 'sum' cannot be the original of 'jvpSum': it requires 'Scalar: AdditiveArithmetic', which 'jvpSum' must require too  //~ fix[unsafe]: Require 'Scalar: AdditiveArithmetic'
  func jvpSum() -> (value: Scalar, differential: (TangentVector) -> Scalar.TangentVector) { fatalError() }

  @derivative(of: flattened)  //~ error[pullback-type-mismatch]: the pullback must have type '(TangentVector) -> TangentVector': its parameter is the tangent of the result, which is 'TangentVector', not 'Tensor<Scalar>'; that type is not its own tangent  //~ fix[unsafe]: Write '(TangentVector) -> TangentVector'
  func vjpFlattened() -> (value: Tensor, pullback: (Tensor) -> Tensor) { fatalError() }  //~ note: the pullback's type is written here
}

extension Tensor where Scalar: Differentiable, Scalar.TangentVector == Scalar {
  @derivative(of: sum)
  func vjpSum() -> (value: Scalar, pullback: (Scalar) -> TangentVector) { fatalError() }
}

@differentiable(reverse where T: Differentiable)
func stopGradient<T>(_ x: T) -> T { x }  //~ note: 'stopGradient(_:)' is the closest declaration

@differentiable(reverse where Float: Differentiable)  //~ error[where-without-generics]: 'rescale(_:)' has no generic parameters for 'where' to constrain; remove the clause  //~ fix[safe]: Remove the clause
func rescale(_ x: Float) -> Float { x }

@differentiable(reverse where Handle: AnyObject)  //~ error[layout-requirement]: '@differentiable' cannot require 'Handle: AnyObject'; put that on the declaration itself
func checkpoint<Handle: Differentiable>(_ x: Handle) -> Handle { x }

@differentiable(reverse, wrt: x where T: Differentiable, U == T.TangentVector)
func project<T, U>(_ x: T, onto axis: U) -> U { axis }

@derivative(of: stopGradient)
func vjpStopGradient<Value: Differentiable>(_ x: Value)
  -> (value: Value, pullback: (Value.TangentVector) -> Value.TangentVector) { fatalError() }

@derivative(of: stopGradient)  //~ error[original-mismatch]: 'stopGradient(_:)' cannot be the original of 'jvpStopGradient': it is generic over 'T', and a derivative must have the same generic parameters, not concrete types for them
func jvpStopGradient(_ x: Float) -> (value: Float, differential: (Float) -> Float) { fatalError() }

struct Batch<Sample> {
  struct Weighted<Weight> {
    @differentiable(reverse, wrt: (sample, weight) where Sample: Differentiable, Weight: Differentiable)
    func scaled(_ sample: Sample, by weight: Weight) -> Sample { sample }
  }
}

// options: --skip-bodies --class-parameters values
