// The names are in the original's order.
// swiftc 6.0 6.3 -Onone: prints (25.0, 20.0)

import _Differentiation

func drag(rate: Double, speed: Double) -> Double { rate * speed * speed }

@derivative(of: drag)
func vjpDrag(rate: Double, speed: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) {
  (drag(rate: rate, speed: speed), { (speed * speed * $0, 2 * rate * speed * $0) })
}

print(gradient(at: 2.0, 5.0) { drag(rate: $0, speed: $1) })
