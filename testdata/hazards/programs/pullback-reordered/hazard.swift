// The results of the pullback of a mutating method reach the wrong parameters.
// The right output is (2.0, 3.0, 5.0)
// swiftc 6.0 6.3 -Onone: prints (3.0, 5.0, 2.0)
// swiftc 6.0 6.3 -O -wmo: prints (3.0, 5.0, 2.0)

import _Differentiation

struct Meter: Differentiable {
  var total: Double

  mutating func charge(_ day: Double, _ night: Double, _ peak: Double) {  //~ note: this is the original
    total += 2 * day + 3 * night + 5 * peak
  }

  @derivative(of: charge)  //~ warning[pullback-reordered]: swiftc reorders the results of a mutating method's pullback, so in every build 'day' gets the gradient of 'night'; register the derivative for a static function with an 'inout' parameter, and call that
  mutating func vjpCharge(_ day: Double, _ night: Double, _ peak: Double)
    -> (value: Void, pullback: (inout TangentVector) -> (Double, Double, Double))
  {
    charge(day, night, peak)
    return ((), { (2 * $0.total, 3 * $0.total, 5 * $0.total) })
  }
}

print(gradient(at: 1.0, 1.0, 1.0) { (day: Double, night: Double, peak: Double) -> Double in
  var meter = Meter(total: 0)
  meter.charge(day, night, peak)
  return meter.total
})
