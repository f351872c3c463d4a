import Foundation
import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func applyTanh(_ values: [Float]) -> [Float] {  //~ note: the derivative is with respect to 'values'
  values.map { tanh($0) }  //~ error[callee-not-differentiable]: cannot differentiate 'Collection.map((Self.Element) throws(E) -> T) -> [T]' with respect to 'values': it has no such derivative, and its body is in module 'Swift'  //~ fix[unsafe]: Call 'differentiableMap'
}

@differentiable(reverse)
func applySigmoid(_ values: [Float]) -> [Float] {
  values.differentiableMap { 1 / (1 + exp(-$0)) }
}

@differentiable(reverse)
func applyRectifier(_ values: [Float]) -> [Float] {
  values.differentiableMap { value in  //~ note: the derivative is with respect to 'value'  //~ note: this conversion to a '@differentiable' function type requires the derivative
    max(value, 0)  //~ error[callee-not-differentiable]: cannot differentiate 'max(T, T) -> T' with respect to 'value': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'max(_:_:)'
  }
}

@differentiable(reverse, wrt: values)
func applyTemperature(_ values: [Float], temperature: Float) -> [Float] {
  values.differentiableMap { $0 / temperature }
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func applySoftmax(_ logits: [Float]) -> [Float] {  //~ note: the derivative is with respect to 'logits'
  let exponentials = logits.differentiableMap { exp($0) }  //~ note: 'exponentials' is derived from 'logits'
  let total = exponentials.differentiableReduce(0, +)  //~ note: 'total' is derived from 'exponentials'
  return exponentials.differentiableMap { $0 / total }  //~ error[non-differentiable-argument]: cannot differentiate 'Array.differentiableMap(@differentiable(reverse) (Element) -> Result) -> [Result]': this closure captures '{ $0 / total }', and a closure has no tangent
}

@differentiable(reverse)
func computeLogSumExp(_ logits: [Float]) -> Float {
  let shift = withoutDerivative(at: logits.max() ?? 0)
  let total = logits.differentiableMap { exp($0 - shift) }.differentiableReduce(0, +)
  return shift + log(total)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeWeightDecay(_ parameters: [Float]) -> Float {  //~ note: the derivative is with respect to 'parameters'
  0.5 * parameters.reduce(0) { $0 + $1 * $1 }  //~ error[callee-not-differentiable]: cannot differentiate 'Sequence.reduce(Result, (Result, Self.Element) throws -> Result) -> Result' with respect to 'parameters': it has no such derivative, and its body is in module 'Swift'  //~ fix[unsafe]: Call 'differentiableReduce'
}

@differentiable(reverse, wrt: prediction)
func computeBaselineLoss(prediction: Float, targets: [Float]) -> Float {
  let mean = targets.reduce(0, +) / Float(targets.count)
  return (prediction - mean) * (prediction - mean)
}

@differentiable(reverse, wrt: prediction)  //~ note: this attribute requires the derivative
func computeSquaredLoss(prediction: Float, targets: [Float]) -> Float {  //~ note: the derivative is with respect to 'prediction'
  targets.reduce(0) { sum, target in sum + (prediction - target) * (prediction - target) }  //~ error[non-differentiable-argument]: cannot differentiate 'Sequence.reduce(Result, (Result, Self.Element) throws -> Result) -> Result': this closure captures this value, and a closure has no tangent
}
