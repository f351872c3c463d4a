// Both attributes name the same parameters.
// swiftc 6.0 6.3 -Onone: prints 100.0
// swiftc 6.0 6.3 -O -wmo: prints 100.0

import _Differentiation

@differentiable(reverse, wrt: (x, step))
func snap(_ x: Double, _ step: Double) -> Double { x + step }

@derivative(of: snap)
func vjpSnap(_ x: Double, _ step: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) {
  (snap(x, step), { (100 * $0, 0) })
}

print(gradient(at: 2.0) { snap($0, 1) })
