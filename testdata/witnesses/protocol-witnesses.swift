import _Differentiation

public protocol Layer: Differentiable {
  associatedtype Input: Differentiable
  associatedtype Output: Differentiable

  @differentiable(reverse)
  func forward(_ input: Input) -> Output  //~ note: this is the requirement
}

public protocol Regularized: Differentiable {
  @differentiable(reverse, wrt: self)
  func penalty(strength: Float) -> Float  //~ note: this is the requirement  //~ note: this is the requirement  //~ note: 'penalty(strength:)' is the closest declaration
}

protocol Normalizer {
  associatedtype Value

  @differentiable(reverse where Value: Differentiable)  //~ error[where-on-requirement]: '@differentiable' on a protocol requirement takes no 'where'; constrain the associated type or the requirement itself
  func normalize(_ value: Value) -> Value
}

struct Bias: Layer {
  var offset: Float
  func forward(_ input: Float) -> Float { input }
}

public struct Gain: Layer, Regularized {
  public var factor: Float

  @differentiable(reverse)
  public func forward(_ input: Float) -> Float { input }

  @differentiable(reverse, wrt: (self, strength))
  public func penalty(strength: Float) -> Float { factor }
}

public struct Dropout: Layer {  //~ error[witness-not-differentiable]: 'Dropout' does not conform to 'Layer': 'forward(_:)' needs '@differentiable(reverse)', because a public member does not inherit it from the requirement  //~ fix[unsafe]: Add '@differentiable(reverse)'
  @noDerivative public var rate: Float

  public func forward(_ input: [Float]) -> [Float] { input }  //~ note: this is the member
}

public struct Embedding: Regularized {  //~ error[witness-not-differentiable]: 'Embedding' does not conform to 'Regularized': 'penalty(strength:)' needs '@differentiable(reverse, wrt: self)', because a public member does not inherit it from the requirement  //~ fix[unsafe]: Add '@differentiable(reverse, wrt: self)'
  public var table: [Float]

  @differentiable(reverse, wrt: strength)
  public func penalty(strength: Float) -> Float { strength }  //~ note: this is the member
}

struct Attention: Differentiable {
  var query: Float
  func penalty(strength: Float) -> Float { query }  //~ note: this is the member
}

extension Attention: Regularized {}  //~ error[witness-not-differentiable]: 'Attention' does not conform to 'Regularized': 'penalty(strength:)' needs '@differentiable(reverse, wrt: self)', because it is inherited only in the type or extension that declares the conformance  //~ fix[unsafe]: Add '@differentiable(reverse, wrt: self)'

struct Residual: Differentiable {
  var mix: Float

  @differentiable(reverse)
  func penalty(strength: Float) -> Float { mix }
}

extension Residual: Regularized {}

protocol Sampler: Differentiable {
  @differentiable(reverse)
  func sample(noise: Float) -> Float

  @differentiable(reverse)  //~ error[result-not-differentiable]: the result of 'seed(for:)' cannot be differentiated, because 'UInt64' does not conform to 'Differentiable'
  func seed(for noise: Float) -> UInt64
}

extension Sampler {
  @differentiable(reverse)
  func sample(noise: Float) -> Float { noise }

  func seed(for noise: Float) -> UInt64 { 0 }

  func antithetic(noise: Float) -> Float { noise }  //~ note: 'antithetic(noise:)' is the closest declaration

  @derivative(of: antithetic)
  func vjpAntithetic(noise: Float) -> (value: Float, pullback: (Float) -> (TangentVector, Float)) { fatalError() }
}

struct Gaussian: Sampler { var sigma: Float }

extension Regularized {
  @derivative(of: penalty, wrt: self)  //~ error[original-mismatch]: 'penalty(strength:)' cannot be the original of 'vjpPenalty': it is a protocol requirement; give the derivative to a default in an extension of the protocol, or to each conforming type's own member
  public func vjpPenalty(strength: Float) -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }
}

extension Gaussian {
  @derivative(of: antithetic)  //~ error[original-mismatch]: 'antithetic(noise:)' cannot be the original of 'jvpAntithetic': it is a member of 'Sampler', so 'jvpAntithetic' must be declared in an extension of 'Sampler'
  func jvpAntithetic(noise: Float) -> (value: Float, differential: (TangentVector, Float) -> Float) { fatalError() }
}

// options: --class-parameters values
