import Foundation
import _Differentiation

func computeMagnitude(_ value: Double) -> Double { abs(value) }

@derivative(of: computeMagnitude)
func differentiateMagnitude(_ value: Double) -> (value: Double, pullback: (Double) -> Double) {
  (abs(value), { value < 0 ? -$0 : $0 })
}

func clampValue(_ value: Double, limit: Double) -> Double {  //~ note: 'clampValue(Double, limit: Double) -> Double' is declared here
  if value < -limit { return -limit }
  return min(value, limit)
}

@derivative(of: clampValue, wrt: value)
func differentiateClamp(_ value: Double, limit: Double) -> (value: Double, pullback: (Double) -> Double) {
  (clampValue(value, limit: limit), { abs(value) < limit ? $0 : 0 })
}

func snapValue(_ value: Double, spacing: Double) -> Double {
  Double(Int(value / spacing)) * spacing
}

@derivative(of: snapValue)
func differentiateSnap(_ value: Double, spacing: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) {
  (snapValue(value, spacing: spacing), { ($0, 0) })
}

func bucketValue(_ value: Double) -> Double {  //~ note: the derivative is with respect to 'value'  //~ note: this is the original
  Double(Int(value * 8)) / 8  //~ error[non-differentiable-result]: cannot differentiate 'Int.init(Double)' with respect to 'value * 8': the result is used, and its type 'Int' is not differentiable  //~ fix[unsafe]: Wrap it in 'withoutDerivative(at:)'
}

@derivative(of: bucketValue)  //~ note: this registers only a differential, so swiftc derives the pullback from the body  //~ warning[differential-only]: gradients ignore a differential and differentiate the body of 'bucketValue(_:)', and a debug build fails; register a pullback as well, in this file
func differentiateBucket(_ value: Double) -> (value: Double, differential: (Double) -> Double) {
  (bucketValue(value), { $0 })
}

@usableFromInline
@derivative(of: hypot)
func differentiateHypot(_ x: Double, _ y: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) {
  let length = hypot(x, y)
  return (length, { ($0 * x / length, $0 * y / length) })
}
