struct Tariff {
  var peakPrice: Double
  @noDerivative var currency: String
  @noDerivative var peakHours: Range<Int>

  @differentiable(reverse, wrt: energy)  //~ error[missing-import]: '@differentiable' needs 'import _Differentiation' in this file  //~ fix[safe]: Import _Differentiation
  func cost(of energy: Double) -> Double { energy }

  @noDerivative
  func isPeak(hour: Int) -> Bool { peakHours.contains(hour) }

  @noDerivative
  var label: String { currency }
}

@noDerivative
func billingPeriod(of day: Int) -> Int { day / 30 }

func surcharge(_ energy: Double) -> Double { energy }

@derivative(of: surcharge)  //~ error[missing-import]: '@derivative' needs 'import _Differentiation' in this file  //~ fix[safe]: Import _Differentiation
func vjpSurcharge(_ energy: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

typealias PriceCurve = @differentiable(reverse) (Double) -> Double  //~ error[missing-import]: '@differentiable' needs 'import _Differentiation' in this file  //~ fix[safe]: Import _Differentiation
