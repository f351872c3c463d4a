import _Differentiation

class Material: Differentiable {
  var modulus: Double = 1

  @differentiable(reverse)  //~ error[nonfinal-class-init]: an initializer of 'Material' can be differentiated only if the class is 'final'  //~ fix[display-only]: Make 'Material' final
  init(modulus: Double) { self.modulus = modulus }

  @differentiable(reverse)
  func stress(strain: Double) -> Double { strain }  //~ note: this is the inherited method

  @differentiable(reverse, wrt: rate)
  func damping(rate: Double) -> Double { rate }

  @differentiable(reverse)  //~ error[dynamic-self-result]: a class member that returns 'Self' cannot be differentiated; make 'softened(by:)' return 'Material'
  func softened(by factor: Double) -> Self { self }

  var density: Double {
    get { modulus }
    set { modulus = newValue }
  }

  func aged(years: Double) -> Self { self }

  func yield(at strain: Double) { modulus = strain }

  @derivative(of: stress)
  func vjpStress(strain: Double) -> (value: Double, pullback: (Double) -> (TangentVector, Double)) { fatalError() }

  @derivative(of: density)
  func vjpDensity() -> (value: Double, pullback: (Double) -> TangentVector) { fatalError() }

  @derivative(of: density.set)  //~ error[class-setter-original]: swiftc accepts no derivative for a setter of a class; make 'Material' a struct, or use a method that returns the new state
  func vjpSetDensity(_ newValue: Double) -> (value: Void, pullback: (inout TangentVector) -> Double) { fatalError() }

  @derivative(of: yield, wrt: (self, strain))  //~ error[no-result]: 'yield(at:)' has no result to differentiate: it returns nothing, and swiftc does not count the class reference 'self' as a result
  func vjpYield(at strain: Double) -> (value: Void, pullback: (inout TangentVector) -> Double) { fatalError() }

  @derivative(of: init(modulus:))  //~ error[nonfinal-class-init]: an initializer of 'Material' can be differentiated only if the class is 'final'  //~ fix[display-only]: Make 'Material' final
  static func vjpInit(modulus: Double) -> (value: Material, pullback: (TangentVector) -> Double) { fatalError() }

  @derivative(of: aged)  //~ error[dynamic-self-result]: a class member that returns 'Self' cannot be differentiated; make 'aged(years:)' return 'Material'
  func vjpAged(years: Double) -> (value: Self, pullback: (TangentVector) -> (TangentVector, Double)) { fatalError() }
}

class Rubber: Material {
  @differentiable(reverse)
  override func stress(strain: Double) -> Double { strain }

  @differentiable(reverse, wrt: (self, rate))
  override func damping(rate: Double) -> Double { rate }  //~ note: this is the inherited method
}

class Steel: Material {
  @differentiable(reverse, wrt: strain)
  override func stress(strain: Double) -> Double { strain }  //~ error[override-not-differentiable]: 'stress(strain:)' needs '@differentiable(reverse)' to match the method of that name in 'Material'; the attribute is not inherited  //~ fix[unsafe]: Add '@differentiable(reverse)'

  @differentiable(reverse, wrt: rate)
  override func damping(rate: Double) -> Double { rate }
}

class Foam: Rubber {
  override func damping(rate: Double) -> Double { rate }  //~ error[override-not-differentiable]: 'damping(rate:)' needs '@differentiable(reverse)' to match the method of that name in 'Rubber'; the attribute is not inherited  //~ fix[unsafe]: Add '@differentiable(reverse)'
}

final class Coating: Differentiable {
  var thickness: Double

  @differentiable(reverse)
  init(thickness: Double) { self.thickness = thickness }

  @derivative(of: init(thickness:))
  static func vjpInit(thickness: Double) -> (value: Coating, pullback: (TangentVector) -> Double) { fatalError() }
}

struct Laminate: Differentiable {
  let coating: Coating
  var core: Material

  @differentiable(reverse)
  func stiffness() -> Double { 0 }
}

// options: --class-parameters values
