// The narrower set has a pullback too.
// swiftc 6.0 6.3 -Onone: prints 100.0

import _Differentiation

protocol Grid {
  @differentiable(reverse, wrt: x)
  func snap(_ x: Double, _ step: Double) -> Double
}

struct Ruler: Grid {
  func snap(_ x: Double, _ step: Double) -> Double { x + step }

  @derivative(of: snap)
  func vjpSnap(_ x: Double, _ step: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) {
    (snap(x, step), { (100 * $0, 0) })
  }

  @derivative(of: snap, wrt: x)
  func vjpSnapX(_ x: Double, _ step: Double) -> (value: Double, pullback: (Double) -> Double) {
    (snap(x, step), { 100 * $0 })
  }
}

print(gradient(at: 2.0) { Ruler().snap($0, 1) })
