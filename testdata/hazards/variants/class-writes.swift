import _Differentiation

struct Valve: Differentiable {
  var opening = 0.0
  @noDerivative var turns = 0
}

final class Tank: Differentiable {
  var level = 5.0
  var history = [0.0]
  var valve = Valve()
  @noDerivative var reads = 0

  func fill(_ amount: Double) { level += amount }  //~ note: the call leads to this write
  func fillTwice(_ amount: Double) { fill(amount); fill(amount) }
  func count() { reads += 1 }
  func ping() { pong() }
  func pong() { ping() }

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  func implicitSelf(_ k: Double) -> Double { level *= k; return level }  //~ warning[write-through-class]: the derivative of 'implicitSelf(_:)' leaves out this write through the class reference 'self', so gradients can be wrong in every build; keep the new value in a local variable, or use a struct  //~ note: the result depends on the value that is read here

  @differentiable(reverse)  //~ note: this attribute requires the derivative
  func throughOwnMethods(_ k: Double) -> Double { fillTwice(k); return level }  //~ warning[write-through-class]: the derivative of 'throughOwnMethods(_:)' leaves out this write through the class reference 'self', so gradients can be wrong in every build; keep the new value in a local variable, or use a struct  //~ note: the result depends on the value that is read here

  @differentiable(reverse)
  func localOfTheSameName(_ k: Double) -> Double { var level = self.level; level *= k; return level }

  @differentiable(reverse)
  func parameterOfTheSameName(_ level: inout Double) { level *= self.level }

  @differentiable(reverse, wrt: k)
  func selfIsConstant(_ k: Double) -> Double { level = level * k; return level }
}

func scale(_ x: inout Double, by k: Double) { x *= k }
func drain(_ tank: Tank) { tank.level = 0 }  //~ note: the call leads to this write
func gauge(_ tank: Tank) -> Double { tank.level }

@differentiable(reverse)  //~ note: this attribute requires the derivative
func passedInout(_ tank: Tank, _ k: Double) -> Double { scale(&tank.level, by: k); return tank.level }  //~ warning[write-through-class]: the derivative of 'passedInout(_:_:)' leaves out this write through the class reference 'tank', so gradients can be wrong in every build; keep the new value in a local variable, or use a struct  //~ note: the result depends on the value that is read here

@differentiable(reverse)  //~ note: this attribute requires the derivative
func throughAlias(_ tank: Tank, _ k: Double) -> Double { let same = tank; same.level = k; return tank.level }  //~ warning[write-through-class]: the derivative of 'throughAlias(_:_:)' leaves out this write through the class reference 'tank', so gradients can be wrong in every build; keep the new value in a local variable, or use a struct  //~ note: the result depends on the value that is read here

@differentiable(reverse)  //~ note: this attribute requires the derivative
func throughFunction(_ tank: Tank) -> Double { drain(tank); return tank.level }  //~ warning[write-through-class]: the derivative of 'throughFunction(_:)' leaves out this write through the class reference 'tank', so gradients can be wrong in every build; keep the new value in a local variable, or use a struct  //~ note: the result depends on the value that is read here

@differentiable(reverse)  //~ note: this attribute requires the derivative
func mutatingMethod(_ tank: Tank, _ k: Double) -> Double { tank.history.append(k); return tank.history[1] }  //~ warning[write-through-class]: the derivative of 'mutatingMethod(_:_:)' leaves out this write through the class reference 'tank', so gradients can be wrong in every build; keep the new value in a local variable, or use a struct  //~ note: the result depends on the value that is read here

@differentiable(reverse)  //~ note: this attribute requires the derivative
func nested(_ tank: Tank, _ k: Double) -> Double {
  if k > 0 { tank.valve.opening = k }  //~ warning[write-through-class]: the derivative of 'nested(_:_:)' leaves out this write through the class reference 'tank', so gradients can be wrong in every build; keep the new value in a local variable, or use a struct
  return tank.valve.opening  //~ note: the result depends on the value that is read here
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func generic<T: Tank>(_ tank: T, _ k: Double) -> Double { tank.level = k; return tank.level }  //~ warning[write-through-class]: the derivative of 'generic(_:_:)' leaves out this write through the class reference 'tank', so gradients can be wrong in every build; keep the new value in a local variable, or use a struct  //~ note: the result depends on the value that is read here

@differentiable(reverse)
func harmless(_ tank: Tank, _ k: Double) -> Double {
  tank.reads += 1
  tank.valve.turns = 2
  tank.count()
  tank.ping()
  // tank.level = k
  let text = "tank.level = k"
  #if RESET
    tank.level = 0
  #endif
  if tank.level == k || tank.level >= 9 { print(text) }
  return gauge(tank) * k
}

@differentiable(reverse)
func withPullback(_ tank: Tank, _ k: Double) -> Double { tank.level *= k; return tank.level }

@derivative(of: withPullback)
func vjpWithPullback(_ tank: Tank, _ k: Double)
  -> (value: Double, pullback: (Double) -> (Tank.TangentVector, Double))
{ fatalError() }

// options: --class-parameters values
