import _Differentiation

#if os(Linux)
typealias Real = Double
#else
typealias Real = Int
#endif

#if HALF_PRECISION
typealias Storage = Float
#else
typealias Storage = UInt16
#endif

@differentiable(reverse)
func residual(_ predicted: Real, _ observed: Real) -> Real { predicted }

@differentiable(reverse)  //~ error[nothing-to-differentiate]: 'decode(_:)' has no differentiable parameter: for 'sample', 'UInt16' does not conform to 'Differentiable'
func decode(_ sample: Storage) -> Real { 0 }

#if canImport(_Differentiation)
@derivative(of: residual)
func vjpResidual(_ predicted: Real, _ observed: Real) -> (value: Real, pullback: (Real) -> (Real, Real)) { fatalError() }
#else
@derivative(of: residual)
func vjpResidual(_ predicted: Real, _ observed: Real) -> Real { fatalError() }
#endif

#if swift(>=5.9) && !os(Windows)
@derivative(of: residual, wrt: predicted)  //~ error[differential-type-mismatch]: the differential must have type '(Real) -> Real': its parameter is the tangent of 'predicted', which is 'Real', not 'Float'  //~ fix[unsafe]: Write '(Real) -> Real'
func jvpResidual(_ predicted: Real, _ observed: Real) -> (value: Real, differential: (Float) -> Real) { fatalError() }  //~ note: the differential's type is written here
#endif

struct Sensor: Differentiable {
  var gain: Real
  #if TRACING
  var samplesSeen: Int
  #endif

  #if compiler(>=5.8)
  @differentiable(reverse, wrt: (self, raw))
  #endif
  func read(_ raw: Real) -> Real { raw }
}

func calibrate(_ sensor: Sensor) {
  @differentiable(reverse)
  func misfit(_ candidate: Sensor) -> Real { candidate.gain }

  @differentiable(reverse, wrt: sensor)  //~ error[wrt-unknown-name]: 'drift(_:)' has no parameter named 'sensor'; did you mean 'hours'?  //~ fix[safe]: Write 'hours'
  func drift(_ hours: Real) -> Real { hours }

  @derivative(of: misfit)  //~ error[misplaced-attribute]: '@derivative' is not allowed here; move the function and its original to file scope or into a type
  func vjpMisfit(_ candidate: Sensor) -> (value: Real, pullback: (Real) -> Sensor.TangentVector) { fatalError() }

  struct Trial: Differentiable {
    var offset: Real
    var attempt: Int  //~ warning[property-not-differentiable]: 'attempt' is excluded from 'TangentVector', because 'Int' does not conform to 'Differentiable'; mark it '@noDerivative' if that is intended  //~ fix[display-only]: Add '@noDerivative'

    @differentiable(reverse)
    func score() -> Real { offset }

    @derivative(of: score)
    func vjpScore() -> (value: Real, pullback: (Real) -> TangentVector) { fatalError() }
  }
}

func sweep<Parameter>(_ values: [Parameter]) {
  @differentiable(reverse)  //~ error[nothing-to-differentiate]: 'cost(_:)' has no differentiable parameter: for 'value', 'Parameter' does not conform to 'Differentiable'; add 'where Parameter: Differentiable'  //~ fix[unsafe]: Require 'Parameter: Differentiable'
  func cost(_ value: Parameter) -> Real { 0 }

  @differentiable(reverse)
  func spacing(_ value: Parameter, step: Real) -> Real { step }

  @differentiable(reverse where Parameter: Differentiable)
  func prior(_ value: Parameter) -> Real { 0 }
}

extension Sensor {
  func selfTest() {
    @differentiable(reverse, wrt: self)  //~ error[wrt-self-without-instance]: 'probe(_:)' is not a method, so it has no 'self' parameter; remove 'self' from 'wrt:'
    func probe(_ level: Real) -> Real { level }

    @differentiable(reverse, wrt: level)
    func saturate(_ level: Real) -> Real { level }
  }
}

// options: --class-parameters values
