import Foundation
import _Differentiation

protocol Payoff {
  @differentiable(reverse) func computePayout(spot: Double) -> Double
  func computeMargin(spot: Double) -> Double  //~ note: 'Payoff.computeMargin(spot: Double) -> Double' is declared here
}

@differentiable(reverse, wrt: curve)
func priceZeroCoupon<Curve: YieldCurve>(curve: Curve, maturity: Double) -> Double {
  100 * curve.computeDiscountFactor(maturity: maturity)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func priceStrip<Curve: YieldCurve>(curve: Curve, maturity: Double) -> Double {  //~ note: the derivative is with respect to 'maturity'
  100 * curve.computeDiscountFactor(maturity: maturity)  //~ error[member-wrt-too-narrow]: cannot differentiate 'YieldCurve.computeDiscountFactor(maturity: Double) -> Double' with respect to 'maturity' and 'curve': its attribute has 'wrt: self', and this use needs 'wrt: (self, maturity)'  //~ fix[display-only]: Add '@differentiable(reverse)' to 'computeDiscountFactor(maturity:)'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func priceFixedLeg<Curve: YieldCurve>(curve: Curve, coupon: Double) -> Double {  //~ note: the derivative is with respect to 'curve'
  coupon * curve.computeAnnuity(yearCount: 10)  //~ error[callee-not-differentiable]: cannot differentiate 'YieldCurve.computeAnnuity(yearCount: Int) -> Double' with respect to 'curve': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'computeAnnuity(yearCount:)'
}

@differentiable(reverse, wrt: curve)  //~ note: this attribute requires the derivative
func priceFloatingCoupon<Curve: YieldCurve>(curve: Curve, maturity: Double) -> Double {  //~ note: the derivative is with respect to 'curve'
  100 * curve.computeForwardRate(maturity: maturity)  //~ error[requirement-not-differentiable]: cannot differentiate 'YieldCurve.computeForwardRate(maturity: Double) -> Double' with respect to 'curve': it is a protocol requirement with no '@differentiable' attribute  //~ fix[display-only]: Add '@differentiable(reverse, wrt: self)' to 'computeForwardRate(maturity:)'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative
func priceFlatFloatingLeg(curve: FlatCurve) -> Double {  //~ note: the derivative is with respect to 'curve'  //~ note: the derivative is with respect to 'curve'
  100 * curve.shortRate * curve.computeAnnuity(yearCount: 5)  //~ error[callee-not-differentiable]: cannot differentiate 'FlatCurve.shortRate' with respect to 'curve': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'shortRate'  //~ error[callee-not-differentiable]: cannot differentiate 'YieldCurve.computeAnnuity(yearCount: Int) -> Double' with respect to 'curve': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'computeAnnuity(yearCount:)'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeCurveSlope<Curve: YieldCurve>(curve: Curve) -> Double {  //~ note: the derivative is with respect to 'curve'
  curve.longRate - curve.shortRate  //~ error[requirement-not-differentiable]: cannot differentiate 'YieldCurve.shortRate' with respect to 'curve': it is a protocol requirement with no '@differentiable' attribute  //~ fix[display-only]: Add '@differentiable(reverse)' to 'shortRate'
}

@differentiable(reverse, wrt: spread)
func computeSpreadYield<Curve: YieldCurve>(curve: Curve, spread: Double) -> Double {
  (curve.shortRate + spread) / Double(curve.pillarCount)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeRatePerPillar<Curve: YieldCurve>(curve: Curve) -> Double {  //~ note: the derivative is with respect to 'curve'
  curve.longRate / Double(curve.pillarCount)  //~ error[non-differentiable-result]: cannot differentiate 'YieldCurve.pillarCount' with respect to 'curve': the result is used, and its type 'Int' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
}

@differentiable(reverse)
func priceBasket(payoffs: [any Payoff], spot: Double) -> Double {
  var total = 0.0
  for payoff in payoffs {
    total += payoff.computePayout(spot: spot)
  }
  return total
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeBasketMargin(payoffs: [any Payoff], spot: Double) -> Double {  //~ note: the derivative is with respect to 'spot'
  var total = 0.0
  for payoff in payoffs {
    total += payoff.computeMargin(spot: spot)  //~ error[requirement-not-differentiable]: cannot differentiate 'Payoff.computeMargin(spot: Double) -> Double' with respect to 'spot': it is a protocol requirement with no '@differentiable' attribute  //~ fix[display-only]: Add '@differentiable(reverse)' to 'computeMargin(spot:)'
  }
  return total
}
