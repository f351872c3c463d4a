import _Differentiation

final class Material: Differentiable {
  var conductivity: Double = 1
}

func computeFlux(_ material: Material) -> Double { material.conductivity }
func computeLoss(_ material: Material) -> Double { material.conductivity }
func computeArea(_ material: Material) -> Double { material.conductivity }

// The original only reads, so the shape that swiftc accepts is right.
@derivative(of: computeFlux)
func vjpComputeFlux(_ material: Material) -> (value: Double, pullback: (Double) -> Material.TangentVector) { fatalError() }

@derivative(of: computeLoss)  //~ error[pullback-type-mismatch]: the pullback must have type '(Double) -> Material.TangentVector': its result is the tangent of 'material', which is 'Material.TangentVector', not 'Double'; with classes as results the type is '(Double, inout Material.TangentVector) -> Void', which swiftc rejects  //~ fix[unsafe]: Write '(Double) -> Material.TangentVector' (classes as values; swiftc accepts it)  //~ fix[display-only]: Write '(Double, inout Material.TangentVector) -> Void' (classes as results; swiftc rejects it)
func vjpComputeLoss(_ material: Material) -> (value: Double, pullback: (Double) -> Double) { fatalError() }  //~ note: the pullback's type is written here

@derivative(of: computeArea)  //~ note[class-result-unsupported]: this is valid because a class counts as a result (here 'material'), but swiftc rejects it  //~ fix[display-only]: Write '(Double) -> Material.TangentVector' (classes as values; swiftc accepts it)
func vjpComputeArea(_ material: Material) -> (value: Double, pullback: (Double, inout Material.TangentVector) -> Void) { fatalError() }

func scale(_ material: Material) -> Double {
  material.conductivity *= 2
  return material.conductivity
}
func scaleInCallee(_ material: Material) -> Double { scale(material) }

@derivative(of: scale)  //~ warning[class-mutation-lost]: swiftc accepts this pullback, but it loses the mutation that the original may make through 'material'; with classes as results its type is '(Double, inout Material.TangentVector) -> Void', which swiftc rejects  //~ note: to build with swiftc, make the type of 'material' a struct and pass it 'inout'  //~ fix[display-only]: Write '(Double, inout Material.TangentVector) -> Void' (classes as results; swiftc rejects it)
func vjpScale(_ material: Material) -> (value: Double, pullback: (Double) -> Material.TangentVector) { fatalError() }

@derivative(of: scaleInCallee)  //~ error[pullback-type-mismatch]: the pullback must have type '(Double, inout Material.TangentVector) -> Void': it must take 2 values, for the result and 'material', but takes 1; 'material' is of class type and may be mutated, so its tangent is passed 'inout' and not returned; swiftc rejects that type and expects '(Double) -> Material.TangentVector', which loses the mutation  //~ note: to build with swiftc, make the type of 'material' a struct and pass it 'inout'  //~ fix[display-only]: Write '(Double, inout Material.TangentVector) -> Void' (classes as results; swiftc rejects it)  //~ fix[display-only]: Write '(Double) -> Material.TangentVector' (classes as values; swiftc accepts it)
func vjpScaleInCallee(_ material: Material) -> (value: Double, pullback: (Double) -> Double) { fatalError() }  //~ note: the pullback's type is written here
