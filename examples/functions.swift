import _Differentiation

func rectify(_ x: Double, leak: Double) -> Double { max(x, leak * x) }

@derivative(of: rectify, wrt: x)
func vjpRectify(_ x: Double, leak: Double) -> (value: Double, pullback: (Double) -> Double) {
  (rectify(x, leak: leak), { x > 0 ? $0 : leak * $0 })
}

/// Quadratic for a small error and linear for a large one, so that outliers count for less.
func huberLoss(_ prediction: Double, _ target: Double) -> Double {
  let error = abs(prediction - target)
  return error < 1 ? error * error / 2 : error - 0.5
}

@derivative(of: huberLoss)
func vjpHuberLoss(_ prediction: Double, _ target: Double)
  -> (value: Double, pullback: (Double) -> (Double, Double))
{
  let slope = min(max(prediction - target, -1), 1)
  return (huberLoss(prediction, target), { ($0 * slope, -$0 * slope) })
}
