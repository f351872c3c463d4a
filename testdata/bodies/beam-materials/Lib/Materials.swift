import _Differentiation

public struct Material: Differentiable {
  public var modulus: Double
  public var poissonRatio: Double
  @noDerivative public var density: Double

  public init(modulus: Double) {  //~ note: 'Material.init(modulus: Double)' is declared here
    self.modulus = modulus
    poissonRatio = 0.3
    density = 7850
  }

  @differentiable(reverse)
  public init(modulus: Double, poissonRatio: Double) {
    self.modulus = modulus
    self.poissonRatio = poissonRatio
    density = 7850
  }

  @differentiable(reverse)
  public var shearModulus: Double { modulus / (2 * (1 + poissonRatio)) }

  public var bulkModulus: Double { modulus / (3 * (1 - 2 * poissonRatio)) }  //~ note: 'Material.bulkModulus' is declared here

  @differentiable(reverse, wrt: strain)
  public func computeStress(strain: Double) -> Double { modulus * strain }  //~ note: 'Material.computeStress(strain: Double) -> Double' is declared here
}

@differentiable(reverse)
public func computeRectangleInertia(width: Double, height: Double) -> Double {
  computeRectangleArea(width: width, height: height) * height * height / 12
}

public func computeRectangleArea(width: Double, height: Double) -> Double { width * height }  //~ note: 'computeRectangleArea(width: Double, height: Double) -> Double' is declared here

@inlinable
public func computeCircleArea(radius: Double) -> Double { .pi * radius * radius }  //~ note: 'computeCircleArea(radius: Double) -> Double' is declared here  //~ note: 'computeCircleArea(radius: Double) -> Double' is declared here

public func computeCircleInertia(radius: Double) -> Double { .pi * radius * radius * radius * radius / 4 }

public func limitStress(_ stress: Double) -> Double { min(stress, 250e6) }

@derivative(of: limitStress)
public func differentiateLimitStress(_ stress: Double) -> (value: Double, pullback: (Double) -> Double) {
  (limitStress(stress), { stress < 250e6 ? $0 : 0 })
}
