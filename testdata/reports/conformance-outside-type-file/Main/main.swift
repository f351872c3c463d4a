import _Differentiation

extension Pixel: Differentiable {}  //~ error[incomplete-differentiable]: 'Pixel' does not conform to 'Differentiable': 'move(by:)' is derived only in the type's own file, so it needs 'mutating func move(by offset: TangentVector)'

@differentiable(reverse)
func computeLuminance(_ pixel: Pixel) -> Double { pixel.green * 0.5 }
