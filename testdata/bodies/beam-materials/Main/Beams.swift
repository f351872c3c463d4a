import Lib
import _Differentiation

@derivative(of: computeCircleInertia)
public func differentiateCircleInertia(radius: Double) -> (value: Double, pullback: (Double) -> Double) {
  (computeCircleInertia(radius: radius), { $0 * .pi * radius * radius * radius })
}

@differentiable(reverse)
func computeTipDeflection(material: Material, height: Double, load: Double) -> Double {
  8 * load / (3 * material.modulus * computeRectangleInertia(width: 0.1, height: height))
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeBeamMass(material: Material, height: Double) -> Double {  //~ note: the derivative is with respect to 'height'
  2 * material.density * computeRectangleArea(width: 0.1, height: height)  //~ error[callee-not-differentiable]: cannot differentiate 'computeRectangleArea(width: Double, height: Double) -> Double' with respect to 'height': it has no such derivative, and its body is in module 'Lib'  //~ fix[display-only]: Add a '@derivative' stub for 'computeRectangleArea(width:height:)'
}

@differentiable(reverse)
func computeAxialStiffness(material: Material, length: Double) -> Double {
  material.modulus * computeRectangleArea(width: 0.1, height: 0.2) / length
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeRodStress(load: Double, radius: Double) -> Double {  //~ note: the derivative is with respect to 'radius'
  load / computeCircleArea(radius: radius)  //~ error[callee-not-differentiable]: cannot differentiate 'computeCircleArea(radius: Double) -> Double' with respect to 'radius': it has no such derivative, and its body is in module 'Lib'  //~ fix[display-only]: Add a '@derivative' stub for 'computeCircleArea(radius:)'
}

@differentiable(reverse)
func computeBucklingLoad(material: Material, radius: Double) -> Double {
  .pi * .pi * material.modulus * computeCircleInertia(radius: radius) / 4
}

@differentiable(reverse)
func computeShearStrain(material: Material, stress: Double) -> Double {
  limitStress(stress) / material.shearModulus
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeVolumetricStrain(material: Material, pressure: Double) -> Double {  //~ note: the derivative is with respect to 'material'
  -pressure / material.bulkModulus  //~ error[callee-not-differentiable]: cannot differentiate 'Material.bulkModulus' with respect to 'material': it has no such derivative, and its body is in module 'Lib'  //~ fix[display-only]: Add a '@derivative' stub for 'bulkModulus'
}

@differentiable(reverse, wrt: strain)
func computeStrainEnergy(material: Material, strain: Double) -> Double {
  0.5 * strain * material.computeStress(strain: strain) + 1 / material.bulkModulus
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeThermalStress(material: Material, temperatureRise: Double) -> Double {  //~ note: the derivative is with respect to 'temperatureRise'
  material.computeStress(strain: 1.2e-5 * temperatureRise)  //~ error[callee-not-differentiable]: cannot differentiate 'Material.computeStress(strain: Double) -> Double' with respect to '1.2e-5 * temperatureRise' and 'material': it has no such derivative, and its body is in module 'Lib'  //~ fix[display-only]: Add a '@derivative' stub for 'computeStress(strain:)'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func estimateShearModulus(modulus: Double) -> Double {  //~ note: the derivative is with respect to 'modulus'
  Material(modulus: modulus).shearModulus  //~ error[callee-not-differentiable]: cannot differentiate 'Material.init(modulus: Double)' with respect to 'modulus': it has no such derivative, and its body is in module 'Lib'  //~ fix[display-only]: Add a '@derivative' stub for 'init(modulus:)'
}

@differentiable(reverse)
func estimateTorsionalStiffness(modulus: Double) -> Double {
  1e-6 * Material(modulus: modulus, poissonRatio: 0.3).shearModulus
}

@differentiable(reverse)
func estimateAgedShearModulus(retention: Double) -> Double {
  var material = Material(modulus: 200e9)
  material.modulus *= retention
  return material.shearModulus
}

func computeAreaSensitivity(radius: Double) -> Double {
  gradient(at: radius, of: computeCircleArea)  //~ error[callee-not-differentiable]: cannot differentiate 'computeCircleArea(radius: Double) -> Double': it has no such derivative, and its body is in module 'Lib'
}

func computeInertiaSensitivity(width: Double, height: Double) -> (Double, Double) {
  gradient(at: width, height, of: computeRectangleInertia)
}
