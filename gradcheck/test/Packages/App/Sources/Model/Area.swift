import Geometry
import _Differentiation

func computeArea(_ corner: Point) -> Double { corner.x * corner.y }

@derivative(of: computeArea)  // expect: wrong-gradient
func vjpComputeArea(_ corner: Point) -> (value: Double, pullback: (Double) -> Point) {
  (computeArea(corner), { Point(x: $0 * corner.x, y: $0 * corner.y) })
}

@differentiable(reverse)
public func computePerimeter(_ corner: Point) -> Double { 2 * (corner.x + corner.y) }
