import Foundation
import _Differentiation

protocol YieldCurve: Differentiable {
  var pillarCount: Int { get }
  var shortRate: Double { get }  //~ note: 'YieldCurve.shortRate' is declared here
  @differentiable(reverse) var longRate: Double { get }

  @differentiable(reverse, wrt: self)  //~ note: this is the attribute that applies
  func computeDiscountFactor(maturity: Double) -> Double

  @differentiable(reverse)
  func computeZeroRate(maturity: Double) -> Double

  func computeForwardRate(maturity: Double) -> Double  //~ note: 'YieldCurve.computeForwardRate(maturity: Double) -> Double' is declared here
}

extension YieldCurve {
  func computeAnnuity(yearCount: Int) -> Double {  //~ note: 'YieldCurve.computeAnnuity(yearCount: Int) -> Double' is declared here  //~ note: 'YieldCurve.computeAnnuity(yearCount: Int) -> Double' is declared here
    var total = 0.0
    for year in 1...yearCount {
      total += computeDiscountFactor(maturity: Double(year))
    }
    return total
  }
}

struct FlatCurve: YieldCurve {
  var rate: Double
  var pillarCount: Int { 1 }
  var shortRate: Double { rate }  //~ note: 'FlatCurve.shortRate' is declared here
  @differentiable(reverse) var longRate: Double { rate }

  @differentiable(reverse, wrt: self)
  func computeDiscountFactor(maturity: Double) -> Double {
    exp(-rate * max(maturity, 0))
  }

  func computeZeroRate(maturity: Double) -> Double { rate }

  func computeForwardRate(maturity: Double) -> Double { max(rate, 0) }
}

struct PillarCurve: YieldCurve {
  var rates: [Double]
  var pillarCount: Int { rates.count }
  var shortRate: Double { rates.first ?? 0 }

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  var longRate: Double {  //~ note: the derivative is with respect to 'self'
    rates.last ?? 0  //~ error[callee-not-differentiable]: cannot differentiate 'BidirectionalCollection.last' with respect to 'rates': it has no such derivative, and its body is in module 'Swift'
  }

  func computeDiscountFactor(maturity: Double) -> Double {
    exp(-rates[Int(maturity)] * maturity)
  }

  func computeZeroRate(maturity: Double) -> Double {  //~ note: the derivative is with respect to 'maturity'  //~ note: this member witnesses a '@differentiable' requirement, which requires the derivative
    rates[Int(maturity)]  //~ error[non-differentiable-result]: cannot differentiate 'Int.init(Double)' with respect to 'maturity': the result is used, and its type 'Int' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
  }

  func computeForwardRate(maturity: Double) -> Double { rates[Int(maturity)] }
}
