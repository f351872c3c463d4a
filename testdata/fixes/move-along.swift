import _Differentiation

// The fix keeps the old method, so its callers still compile.
struct Angle: Differentiable {  //~ error[incomplete-differentiable]: 'Angle' does not conform to 'Differentiable': the requirement 'move(along:)' is now called 'move(by:)'  //~ fix[unsafe]: Add a 'move(by:)' that calls 'move(along:)'
  typealias TangentVector = Double
  var radians: Double
  mutating func move(along direction: Double) { radians += direction }  //~ note: this is the method
}

public struct Pose: Differentiable {  //~ error[incomplete-differentiable]: 'Pose' does not conform to 'Differentiable': the requirement 'move(along:)' is now called 'move(by:)'  //~ fix[unsafe]: Add a 'move(by:)' that calls 'move(along:)'
  public typealias TangentVector = Double
  var angle: Angle
  public mutating func move(along direction: Double) { angle.move(along: direction) }  //~ note: this is the method
}

struct Probability: Differentiable {
  var value: Double
  mutating func move(along direction: TangentVector) { value = min(value + direction.value, 1) }  //~ warning[move-along-ignored]: 'move(along:)' no longer implements 'Differentiable', so optimizers update 'Probability' with a default 'move(by:)' that never calls this method  //~ fix[unsafe]: Add a 'move(by:)' that calls 'move(along:)'
}

struct Offset: Differentiable, AdditiveArithmetic {
  var value: Double
  mutating func move(along direction: Offset) { value += 2 * direction.value }  //~ warning[move-along-ignored]: 'move(along:)' no longer implements 'Differentiable', so optimizers update 'Offset' with a default 'move(by:)' that never calls this method  //~ fix[unsafe]: Add a 'move(by:)' that calls 'move(along:)'
}

struct Wrapper: Differentiable {
  var value: Double
  mutating func move(along direction: TangentVector) { move(by: direction) }
}

struct Unrelated: Differentiable {
  var value: Double
  mutating func move(along path: [Double]) { value += path[0] }
}
