import Foundation
import _Differentiation

struct Portfolio: Differentiable {
  var weights: [Double]
  @noDerivative var expectedReturns: [Double]
  @noDerivative var covariance: [[Double]]

  var assetCount: Int { weights.count }
  @noDerivative var positionCount: Int { weights.count }

  @differentiable(reverse)
  func computeExpectedReturn() -> Double {
    var total = 0.0
    for index in expectedReturns.indices {
      total += weights[index] * expectedReturns[index]
    }
    return total
  }

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  func computeGrossExposure() -> Double {  //~ note: the derivative is with respect to 'self'
    var total = 0.0
    for index in weights.indices {  //~ error[non-differentiable-result]: cannot differentiate 'RandomAccessCollection.indices' with respect to 'weights': the result is used, and its type 'Range<Int>' is not differentiable  //~ fix[safe]: Wrap it in 'withoutDerivative(at:)'
      total += weights[index] < 0 ? -weights[index] : weights[index]
    }
    return total
  }

  @differentiable(reverse)
  func computeVariance() -> Double {
    var total = 0.0
    for row in 0..<positionCount {
      for column in 0..<positionCount {
        total += weights[row] * covariance[row][column] * weights[column]
      }
    }
    return total
  }

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  func computeConcentration() -> Double {  //~ note: the derivative is with respect to 'self'
    var total = 0.0
    for index in 0..<assetCount {  //~ error[non-differentiable-result]: cannot differentiate 'Portfolio.assetCount' with respect to 'self': the result is used, and its type 'Int' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
      total += weights[index] * weights[index]
    }
    return total
  }

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  func computeExcessReturn(riskFreeRate: Double) -> Double {  //~ note: the derivative is with respect to 'self'
    var total = 0.0
    for (weight, expected) in zip(weights, expectedReturns) {  //~ error[non-differentiable-result]: cannot differentiate 'zip(Sequence1, Sequence2) -> Zip2Sequence<Sequence1, Sequence2>' with respect to 'weights': the result is used, and its type 'Zip2Sequence<[Double], [Double]>' is not differentiable  //~ fix[display-only]: Wrap it in 'withoutDerivative(at:)', which discards its gradient
      total += weight * (expected - riskFreeRate)
    }
    return total
  }

  @differentiable(reverse)
  func computeActiveReturn(benchmarkRate: Double) -> Double {
    var total = 0.0
    for (index, expected) in expectedReturns.enumerated() {
      total += weights[index] * (expected - benchmarkRate)
    }
    return total
  }
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func compoundReturns(_ returns: [Double]) -> Double {  //~ note: the derivative is with respect to 'returns'
  var growth = 1.0
  for periodReturn in returns {  //~ error[active-iteration]: cannot differentiate a loop over 'returns', whose iterator is not differentiable; loop over its indices  //~ fix[unsafe]: Loop over the indices
    growth *= 1 + periodReturn
  }
  return growth - 1
}

@differentiable(reverse, wrt: leverage)
func compoundLeveragedReturns(_ returns: [Double], leverage: Double) -> Double {
  var growth = 1.0
  for periodReturn in returns {
    growth *= 1 + leverage * periodReturn
  }
  return growth - 1
}

@differentiable(reverse)
func sumReturns(_ returns: [Double]) -> Double {
  var total = 0.0
  var index = 0
  while index < returns.count {
    total += returns[index]
    index += 1
  }
  return total
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func averageReturns(_ returns: [Double]) -> Double {  //~ note: the derivative is with respect to 'returns'
  guard !returns.isEmpty else { return 0 }
  return sumReturns(returns) / Double(returns.count)  //~ error[non-differentiable-result]: cannot differentiate 'Array.count' with respect to 'returns': the result is used, and its type 'Int' is not differentiable  //~ fix[safe]: Wrap it in 'withoutDerivative(at:)'
}

@differentiable(reverse)
func annualizeReturns(_ returns: [Double]) -> Double {
  guard returns.count > 1 else { return 0 }
  let periodCount = withoutDerivative(at: returns.count)
  return 252 * sumReturns(returns) / Double(periodCount)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeHoldingReturn(prices: [Double]) -> Double {  //~ note: the derivative is with respect to 'prices'
  prices[prices.count - 1] / prices[0] - 1  //~ error[non-differentiable-result]: cannot differentiate 'Array.count' with respect to 'prices': the result is used, and its type 'Int' is not differentiable  //~ fix[safe]: Wrap it in 'withoutDerivative(at:)'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeLogReturn(prices: [Double]) -> Double {  //~ note: the derivative is with respect to 'prices'
  log(prices.last! / prices[0])  //~ error[callee-not-differentiable]: cannot differentiate 'BidirectionalCollection.last' with respect to 'prices': it has no such derivative, and its body is in module 'Swift'
}

@differentiable(reverse)
func computeCustodyFee(prices: [Double], rate: Double) -> Double {
  var fee = 0.0
  for price in prices where price > 0 {
    fee += rate
  }
  return fee * prices[0]
}

@differentiable(reverse)
func computePeakPrice(prices: [Double]) -> Double {
  var peakIndex = 0
  for index in withoutDerivative(at: prices).indices where prices[index] > prices[peakIndex] {
    peakIndex = index
  }
  return prices[peakIndex]
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeDiscountedValue(cashFlows: [Double], rate: Double) -> Double {  //~ note: the derivative is with respect to 'cashFlows'
  var value = 0.0
  for (year, cashFlow) in cashFlows.enumerated() {  //~ error[non-differentiable-result]: cannot differentiate 'Sequence.enumerated() -> EnumeratedSequence<Self>' with respect to 'cashFlows': the result is used, and its type 'EnumeratedSequence<[Double]>' is not differentiable  //~ fix[display-only]: Wrap it in 'withoutDerivative(at:)', which discards its gradient
    value += cashFlow / pow(1 + rate, Double(year))
  }
  return value
}
