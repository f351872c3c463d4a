import Foundation
import _Differentiation

protocol RealScalar: Differentiable, FloatingPoint where TangentVector == Self {
  @differentiable(reverse) static func + (lhs: Self, rhs: Self) -> Self
  @differentiable(reverse) static func * (lhs: Self, rhs: Self) -> Self
}

struct Moments: Differentiable {
  var mean: Double
  var variance: Double
}

func selectValue<Value>(_ first: Value, _ second: Value, useFirst: Bool) -> Value {
  useFirst ? first : second
}

func squareValue<Value: Numeric>(_ value: Value) -> Value {  //~ note: the derivative is with respect to 'value'
  value * value  //~ error[requirement-not-differentiable]: cannot differentiate 'Numeric.*(Self, Self) -> Self' with respect to 'value' and 'value': it is a protocol requirement with no '@differentiable' attribute
}

func squareValue(_ value: Double) -> Double {
  value * value
}

func clipGradient<Value>(_ value: Value) -> Value { value }

@derivative(of: clipGradient)  //~ note: this is the attribute that applies
func differentiateClipGradient<Value: Differentiable & FloatingPoint>(_ value: Value)
  -> (value: Value, pullback: (Value) -> Value) where Value.TangentVector == Value
{
  (value, { min(max($0, -1), 1) })
}

func convertSample<Sample: BinaryFloatingPoint>(_ sample: Sample) -> Double {  //~ note: the derivative is with respect to 'sample'
  Double(sample)  //~ error[callee-not-differentiable]: cannot differentiate 'BinaryFloatingPoint.init(Source)' with respect to 'sample': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'init(_:)'
}

func weightSample(_ sample: Double, by weight: Int) -> Double {  //~ note: the derivative is with respect to 'sample'
  (sample * Double(weight)).rounded(.towardZero)  //~ error[callee-not-differentiable]: cannot differentiate 'FloatingPoint.rounded(FloatingPointRoundingRule) -> Self' with respect to 'sample * Double(weight)': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'rounded(_:)'
}

func weightSample(_ sample: Float, by weight: Int) -> Float {
  sample * Float(weight)
}

@differentiable(reverse)
func computeSecondMoment<Scalar: RealScalar>(_ first: Scalar, _ second: Scalar) -> Scalar {
  first * first + second * second
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeResidual<Scalar: RealScalar>(_ observed: Scalar, _ predicted: Scalar) -> Scalar {  //~ note: the derivative is with respect to 'observed'
  observed - predicted  //~ error[requirement-not-differentiable]: cannot differentiate 'FloatingPoint.-(Self, Self) -> Self' with respect to 'observed' and 'predicted': it is a protocol requirement with no '@differentiable' attribute
}

@differentiable(reverse)
func computeDeviation<Scalar>(variance: Scalar) -> Scalar
where Scalar: Differentiable & FloatingPoint, Scalar.TangentVector == Scalar {
  sqrt(variance)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeStandardError<Scalar: Differentiable & FloatingPoint>(meanVariance: Scalar) -> Scalar {  //~ note: the derivative is with respect to 'meanVariance'
  sqrt(meanVariance)  //~ error[derivative-requirement-unmet]: cannot differentiate 'sqrt(T) -> T' with respect to 'meanVariance': its derivative requires 'Scalar == Scalar.TangentVector'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeRootMeanSquare<Scalar>(meanSquare: Scalar) -> Scalar  //~ note: the derivative is with respect to 'meanSquare'
where Scalar: Differentiable & FloatingPoint, Scalar.TangentVector == Scalar {
  meanSquare.squareRoot()  //~ error[requirement-not-differentiable]: cannot differentiate 'FloatingPoint.squareRoot() -> Self' with respect to 'meanSquare': it is a protocol requirement with no '@differentiable' attribute
}

@differentiable(reverse)
func computeSquaredError(observed: Double, predicted: Double) -> Double {
  squareValue(observed - predicted)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeSquaredScore(observed: Float, predicted: Float) -> Float {
  squareValue(observed - predicted)  //~ note: this call needs the derivative of 'squareValue(_:)'
}

@differentiable(reverse)
func selectTighterVariance(_ first: Moments, _ second: Moments, preferFirst: Bool) -> Double {
  selectValue(first, second, useFirst: preferFirst).variance
}

@differentiable(reverse)
func computeClippedMean(_ moments: Moments) -> Double {
  clipGradient(moments.mean)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeClippedVariance(_ moments: Moments) -> Double {  //~ note: the derivative is with respect to 'moments'
  clipGradient(moments).variance  //~ error[derivative-requirement-unmet]: cannot differentiate 'clipGradient(Value) -> Value' with respect to 'moments': its derivative requires 'Moments: FloatingPoint'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func standardizeSample(_ sample: Float, moments: Moments) -> Double {
  (convertSample(sample) - moments.mean) / moments.variance.squareRoot()  //~ note: this call needs the derivative of 'convertSample(_:)'
}

@differentiable(reverse)
func centerSample(_ sample: Float, moments: Moments) -> Double {
  (Double(sample) - moments.mean) / moments.variance.squareRoot()
}

@differentiable(reverse)
func computeWeightedScore(_ score: Float) -> Float {
  weightSample(score, by: 3) + 1
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeWeightedMean(_ moments: Moments) -> Double {
  weightSample(moments.mean, by: 3) + 1  //~ note: this call needs the derivative of 'weightSample(_:by:)'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeDispersion(_ moments: consuming Moments) -> Double {  //~ note: the derivative is with respect to 'moments'
  moments.variance / moments.mean  //~ error[ownership-parameter]: cannot differentiate a use of the 'consuming' parameter 'moments'; write '__owned', or register a '@derivative'  //~ fix[unsafe]: Write '__owned'
}

@differentiable(reverse)
func selectMedian<Sample: Differentiable>(sortedSamples: [Sample]) -> Sample {
  sortedSamples[withoutDerivative(at: sortedSamples.count / 2)]
}
