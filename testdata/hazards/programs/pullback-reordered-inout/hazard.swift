// The pullback of a mutating method gets its inout arguments in the wrong order.
// The right output is (10.0, 200.0)
// swiftc 6.0 -Onone: crashes the compiler
// swiftc 6.3 -Onone: prints (100.0, 20.0)

import _Differentiation

struct Dial: Differentiable {
  var angle: Double

  mutating func gear(_ other: inout Double) {  //~ note: this is the original
    angle *= 10
    other *= 100
  }

  @derivative(of: gear)  //~ warning[pullback-reordered]: swiftc reorders the 'inout' arguments of a mutating method's pullback, so in every build the tangents of 'self' and 'other' are mixed up; register the derivative for a static function with an 'inout' parameter, and call that
  mutating func vjpGear(_ other: inout Double)
    -> (value: Void, pullback: (inout TangentVector, inout Double) -> Void)
  {
    gear(&other)
    return ((), { $0.angle *= 10; $1 *= 100 })
  }
}

print(gradient(at: 1.0, 1.0) { (angle: Double, start: Double) -> Double in
  var dial = Dial(angle: angle)
  var other = start
  dial.gear(&other)
  return dial.angle + 2 * other
})
