// Parameters match by position, whatever their names.
// The right output is (25.0, 20.0)
// swiftc 6.0 6.3 -Onone: prints (4.0, 20.0)

import _Differentiation

func drag(rate: Double, speed: Double) -> Double { rate * speed * speed }  //~ note: this is the original

@derivative(of: drag)
func vjpDrag(speed: Double, rate: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) {  //~ warning[parameter-names-permuted]: parameters match by position, so in every build 'speed' receives the original's 'rate'; list the parameters, and their tangents, in the order of 'drag(rate:speed:)'
  (drag(rate: rate, speed: speed), { (speed * speed * $0, 2 * rate * speed * $0) })
}

print(gradient(at: 2.0, 5.0) { drag(rate: $0, speed: $1) })
