import Foundation
import _Differentiation

func relu(_ x: Double) -> Double { x > 0 ? x : 0 }
@derivative(of: relu)  //~ note: a pullback is registered here with respect to 'x'
func vjpRelu(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
  let slope = x > 0 ? 1.0 : 0
  return (relu(x), { _ in slope })  //~ warning[linear-map-ignores-argument]: this result of the pullback does not depend on its argument, so gradients are wrong unless that is 1; multiply by the argument
}

func leaky(_ x: Double) -> Double { x > 0 ? x : x / 100 }
@derivative(of: leaky)  //~ note: a pullback is registered here with respect to 'x'
func vjpLeaky(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
  x > 0 ? (x, { $0 }) : (x / 100, { _ in 0.01 })  //~ warning[linear-map-ignores-argument]: this result of the pullback does not depend on its argument, so gradients are wrong unless that is 1; multiply by the argument
}

func product(_ x: Double, _ y: Double) -> Double { x * y }
@derivative(of: product)  //~ note: a pullback is registered here with respect to '(x, y)'
func vjpProduct(_ x: Double, _ y: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) {
  func pullback(_ v: Double) -> (Double, Double) { (v * y, x) }  //~ warning[linear-map-ignores-argument]: this result of the pullback does not depend on its argument, so gradients are wrong unless that is 1; multiply by the argument
  return (x * y, pullback)
}

func wave(_ x: Double, phases: [Double]) -> Double { sin(x + phases[0]) }  //~ note: this is the original
@derivative(of: wave, wrt: x)  //~ warning[differential-only]: gradients ignore a differential and differentiate the body of 'wave(_:phases:)', and a debug build fails; register a pullback as well, in this file  //~ note: a differential is registered here with respect to 'x'
func jvpWave(_ x: Double, phases: [Double]) -> (value: Double, differential: (Double) -> Double) {
  (wave(x, phases: phases), { v in cos(x + phases[0]) })  //~ warning[linear-map-ignores-argument]: this result of the differential does not depend on its argument, so gradients are wrong unless that is 1; multiply by the argument
}

// These are linear: each result is zero, or depends on the argument through a variable.
func total(_ values: [Double]) -> Double { values.reduce(0, +) }
@derivative(of: total)
func vjpTotal(_ values: [Double]) -> (value: Double, pullback: (Double) -> [Double].TangentVector) {
  (
    total(values),
    { v in
      if values.isEmpty { return .init([]) }
      var result = [Double](repeating: 1, count: values.count)
      for i in result.indices { result[i] *= v }
      return .init(result)
    }
  )
}

func step(_ x: Double) -> Double { x > 0 ? 1 : 0 }
@derivative(of: step)
func vjpStep(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
  let flat = Double(0)
  return (step(x), { _ in x.isNaN ? .nan : flat * x })
}
