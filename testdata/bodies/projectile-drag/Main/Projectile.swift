import Foundation
import _Differentiation

let gravity = 9.81

struct Launch: Differentiable {
  var speed: Double
  var angle: Double
  @noDerivative var windSpeed: Double
}

@differentiable(reverse)
func computeRange(_ launch: Launch) -> Double {
  pow(launch.speed, 2) * sin(2 * launch.angle) / gravity
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeQuadraticDrag(velocity: Double, coefficient: Double) -> Double {  //~ note: the derivative is with respect to 'velocity'
  -coefficient * velocity * abs(velocity)  //~ error[callee-not-differentiable]: cannot differentiate 'abs(T) -> T' with respect to 'velocity': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'abs(_:)'
}

@differentiable(reverse, wrt: coefficient)
func computeCalibrationDrag(velocity: Double, coefficient: Double) -> Double {
  -coefficient * velocity * abs(velocity)
}

@differentiable(reverse)
func computeWindDrift(_ launch: Launch) -> Double {
  let flightTime = 2 * launch.speed * sin(launch.angle) / gravity
  return 0.1 * abs(launch.windSpeed) * flightTime
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeImpactAngle(horizontal: Double, vertical: Double) -> Double {  //~ note: the derivative is with respect to 'vertical'
  let radians = atan2(vertical, horizontal)  //~ error[callee-not-differentiable]: cannot differentiate 'atan2(Double, Double) -> Double' with respect to 'vertical' and 'horizontal': it has no such derivative, and its body is in module 'Glibc'  //~ fix[display-only]: Add a '@derivative' stub for 'atan2(_:_:)'
  return radians * 180 / .pi
}

@differentiable(reverse)
func computeDescentAngle(horizontal: Double, vertical: Double) -> Double {
  let radians = atan(vertical / horizontal)
  return radians * 180 / .pi
}

@differentiable(reverse)
func computeAltitude(_ launch: Launch, time: Double) -> Double {
  let height = launch.speed * sin(launch.angle) * time - 0.5 * gravity * time * time
  return Double.maximum(height, 0)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeClearance(_ launch: Launch, time: Double, wallHeight: Double) -> Double {  //~ note: the derivative is with respect to 'wallHeight'
  let height = computeAltitude(launch, time: time)
  return max(height - wallHeight, 0)  //~ error[callee-not-differentiable]: cannot differentiate 'max(T, T) -> T' with respect to 'height - wallHeight': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'max(_:_:)'
}

@differentiable(reverse)
func computeMissDistance(along: Double, across: Double) -> Double {
  if hypot(along, across) < 1e-9 { return 0 }
  return (along * along + across * across).squareRoot()
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeGroundSpeed(east: Double, north: Double) -> Double {  //~ note: the derivative is with respect to 'east'
  if east == 0 && north == 0 { return 0 }
  return hypot(east, north)  //~ error[callee-not-differentiable]: cannot differentiate 'hypot(Double, Double) -> Double' with respect to 'east' and 'north': it has no such derivative, and its body is in module 'Glibc'  //~ fix[display-only]: Add a '@derivative' stub for 'hypot(_:_:)'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeShellRadius(mass: Double, density: Double) -> Double {  //~ note: the derivative is with respect to 'mass'
  let volume = mass / density  //~ note: 'volume' is derived from 'mass'
  return cbrt(3 * volume / (4 * .pi))  //~ error[callee-not-differentiable]: cannot differentiate 'cbrt(Double) -> Double' with respect to '3 * volume / (4 * .pi)': it has no such derivative, and its body is in module 'Glibc'  //~ fix[display-only]: Add a '@derivative' stub for 'cbrt(_:)'
}

@differentiable(reverse)
func computeFrontalArea(mass: Double, density: Double) -> Double {
  let radius = pow(3 * mass / (4 * .pi * density), 1.0 / 3.0)
  return .pi * radius * radius
}

@differentiable(reverse)
func quantizeElevation(_ angle: Double) -> Double {
  round(angle * 1000) / 1000
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func quantizeAzimuth(_ angle: Double) -> Double {  //~ note: the derivative is with respect to 'angle'
  (angle * 1000).rounded() / 1000  //~ error[callee-not-differentiable]: cannot differentiate 'FloatingPoint.rounded() -> Self' with respect to 'angle * 1000': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'rounded'
}

@differentiable(reverse)
func simulateFall(height: Double, stepCount: Int) -> Double {
  var position = height
  var velocity = 0.0
  for _ in 0..<stepCount {
    velocity -= gravity * 0.01
    position += velocity * 0.01
    if position < 0 {
      position = -position
      velocity = abs(velocity) * 0.8
    }
  }
  return position
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func simulateDampedFall(height: Double, stepCount: Int) -> Double {  //~ note: the derivative is with respect to 'height'
  var position = height  //~ note: 'position' is derived from 'height'
  var velocity = 0.0
  for _ in 0..<stepCount {
    velocity -= (gravity - 0.001 * position) * 0.01  //~ note: 'velocity' is derived from 'position'
    position += velocity * 0.01
    if position < 0 {
      position = -position
      velocity = abs(velocity) * 0.8  //~ error[callee-not-differentiable]: cannot differentiate 'abs(T) -> T' with respect to 'velocity': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'abs(_:)'
    }
  }
  return position
}
