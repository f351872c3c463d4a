import Foundation
import _Differentiation

@inlinable
@differentiable(reverse)
public func computeSquaredDistance(_ first: Point, _ second: Point) -> Double {
  (first - second).squaredLength
}

@inlinable
@differentiable(reverse)  //~ note: this attribute requires the derivative
public func computeDistance(_ first: Point, _ second: Point) -> Double {  //~ note: the derivative is with respect to 'first'
  (first - second).length  //~ error[callee-not-differentiable]: cannot differentiate 'Point.length' with respect to 'first - second': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'length'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
public func computeCircumference(center: Point, boundary: Point) -> Double {  //~ note: the derivative is with respect to 'center'
  2 * .pi * (boundary - center).length  //~ error[callee-not-differentiable]: cannot differentiate 'Point.length' with respect to 'boundary - center': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'length'
}

@inlinable
@differentiable(reverse)  //~ note: this attribute requires the derivative
public func computeTriangleArea(_ first: Point, _ second: Point, _ third: Point) -> Double {  //~ note: the derivative is with respect to 'first'
  0.5 * computeCrossProduct(second - first, third - first)  //~ error[callee-not-differentiable]: cannot differentiate 'computeCrossProduct(Point, Point) -> Double' with respect to 'second - first' and 'third - first': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'computeCrossProduct(_:_:)'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
public func computeParallelogramArea(_ first: Point, _ second: Point, _ third: Point) -> Double {  //~ note: the derivative is with respect to 'first'
  computeCrossProduct(second - first, third - first)  //~ error[callee-not-differentiable]: cannot differentiate 'computeCrossProduct(Point, Point) -> Double' with respect to 'second - first' and 'third - first': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'computeCrossProduct(_:_:)'
}

@inlinable
@differentiable(reverse)  //~ note: this attribute requires the derivative
public func blendCoordinates(_ start: Double, _ end: Double, fraction: Double) -> Double {  //~ note: the derivative is with respect to 'fraction'
  start + (end - start) * applySmoothstep(fraction)  //~ error[callee-not-differentiable]: cannot differentiate 'applySmoothstep(Double) -> Double' with respect to 'fraction': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'applySmoothstep(_:)'
}

@inlinable
@differentiable(reverse, wrt: (start, end))
public func fadeCoordinates(_ start: Double, _ end: Double, fraction: Double) -> Double {
  start + (end - start) * applySmoothstep(fraction)
}

@inlinable
@differentiable(reverse)
public func easeCoordinates(_ start: Double, _ end: Double, fraction: Double) -> Double {
  start + (end - start) * applyEaseIn(fraction)
}

@inlinable
@differentiable(reverse)  //~ note: this attribute requires the derivative
public func projectPoint(_ point: Point, onto axis: Point) -> Point {  //~ note: the derivative is with respect to 'axis'
  axis * (computeDotProduct(point, axis) / axis.squaredLength)  //~ error[callee-not-differentiable]: cannot differentiate 'Point.*(Point, Double) -> Point' with respect to 'axis' and this value: it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ fix[unsafe]: Add '@differentiable(reverse)' to '*(_:_:)'
}

@inlinable
public func computeEasingSlope(at fraction: Double) -> Double {
  gradient(at: fraction, of: applyEaseIn)
}

@inlinable
public func computeBlendSlope(at fraction: Double) -> Double {
  gradient(at: fraction, of: applySmoothstep)  //~ error[callee-not-differentiable]: cannot differentiate 'applySmoothstep(Double) -> Double': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'applySmoothstep(_:)'
}

@inlinable
public func computeParabolaSlope(at position: Double) -> Double {
  gradient(at: position) { $0 * $0 }  //~ error[derivative-not-exported]: cannot differentiate this closure: inlinable code and public default arguments can use only a derivative that '@differentiable' or '@derivative' declares
}

public func sampleEasingSlope(_ easing: @differentiable(reverse) (Double) -> Double = applyEaseIn) -> Double {
  gradient(at: 0.5, of: easing)
}

public func sampleBlendSlope(_ blend: @differentiable(reverse) (Double) -> Double = applySmoothstep) -> Double {  //~ error[callee-not-differentiable]: cannot differentiate 'applySmoothstep(Double) -> Double': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'applySmoothstep(_:)'
  gradient(at: 0.5, of: blend)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
public func computeManhattanLength(_ point: Point) -> Double {  //~ note: the derivative is with respect to 'point'
  let horizontal = point.x < 0 ? -point.x : point.x
  return horizontal + fabs(point.y)  //~ error[callee-not-differentiable]: cannot differentiate 'fabs(Double) -> Double' with respect to 'point.y': it has no such derivative, and its body is in module 'Glibc'  //~ fix[display-only]: Add a '@derivative' stub for 'fabs(_:)'
}
