import Foundation
import _Differentiation

struct DenseLayer: Differentiable {
  var weights: [[Float]]
  var biases: [Float]
  @noDerivative let inputCount: Int
  @noDerivative let outputCount: Int

  @differentiable(reverse)
  func callAsFunction(_ input: [Float]) -> [Float] {
    var output: [Float] = []
    for row in 0..<outputCount {
      var sum = biases[row]
      for column in 0..<inputCount {
        sum += weights[row][column] * input[column]
      }
      output.append(sum)
    }
    return output
  }

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  func addBiases(to input: [Float]) -> [Float] {  //~ note: the derivative is with respect to 'input'
    var output = [Float](repeating: 0, count: outputCount)
    for row in 0..<outputCount {
      output[row] = input[row] + biases[row]  //~ error[callee-not-differentiable]: cannot differentiate 'Array.subscript(Int)._modify' with respect to 'output': it has no such derivative, and its body is in module 'Swift'  //~ note: 'output' is derived from 'input'
    }
    return output
  }

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  func extractDiagonal() -> [Float] {  //~ note: the derivative is with respect to 'self'
    var diagonal: [Float] = []
    diagonal.reserveCapacity(outputCount)  //~ error[callee-not-differentiable]: cannot differentiate 'Array.reserveCapacity(Int)' with respect to 'diagonal': it has no such derivative, and its body is in module 'Swift'
    for row in 0..<outputCount {
      diagonal.append(weights[row][row])  //~ note: 'diagonal' is derived from 'self'
    }
    return diagonal
  }

  @differentiable(reverse)
  func flattenParameters() -> [Float] {
    var parameters = biases
    for row in 0..<outputCount {
      parameters += weights[row]
    }
    return parameters
  }

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  func flattenWeights() -> [Float] {  //~ note: the derivative is with respect to 'self'
    var parameters: [Float] = []
    for row in 0..<outputCount {
      parameters.append(contentsOf: weights[row])  //~ error[callee-not-differentiable]: cannot differentiate 'Array.append(contentsOf: S)' with respect to 'weights[row]' and 'parameters': it has no such derivative, and its body is in module 'Swift'
    }
    return parameters
  }

  @differentiable(reverse)
  func applyMask(to input: [Float], droppedIndex: Int) -> Float {
    var mask = [Float](repeating: 1, count: inputCount)
    mask[droppedIndex] = 0
    var sum = biases[0]
    for column in 0..<inputCount {
      sum += mask[column] * weights[0][column] * input[column]
    }
    return sum
  }
}
