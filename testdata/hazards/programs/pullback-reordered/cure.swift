// The derivative belongs to a static function with an inout parameter.
// swiftc 6.0 6.3 -Onone: prints (2.0, 3.0, 5.0)
// swiftc 6.0 6.3 -O -wmo: prints (2.0, 3.0, 5.0)

import _Differentiation

struct Meter: Differentiable {
  var total: Double

  mutating func charge(_ day: Double, _ night: Double, _ peak: Double) {
    Self.add(&self, day, night, peak)
  }

  static func add(_ meter: inout Meter, _ day: Double, _ night: Double, _ peak: Double) {
    meter.total += 2 * day + 3 * night + 5 * peak
  }

  @derivative(of: add)
  static func vjpAdd(_ meter: inout Meter, _ day: Double, _ night: Double, _ peak: Double)
    -> (value: Void, pullback: (inout TangentVector) -> (Double, Double, Double))
  {
    add(&meter, day, night, peak)
    return ((), { (2 * $0.total, 3 * $0.total, 5 * $0.total) })
  }
}

print(gradient(at: 1.0, 1.0, 1.0) { (day: Double, night: Double, peak: Double) -> Double in
  var meter = Meter(total: 0)
  meter.charge(day, night, peak)
  return meter.total
})
