import _Differentiation

func computeDiscount(_ coupon: Double?) -> Double { (coupon ?? 0) * 5 }

@derivative(of: computeDiscount)  //~ error[pullback-type-mismatch]: the pullback must have type '(Double) -> Optional<Double>.TangentVector': its result is the tangent of 'coupon', which is 'Optional<Double>.TangentVector', not 'Double?'; that type is not its own tangent  //~ fix[unsafe]: Write '(Double) -> Optional<Double>.TangentVector'
func differentiateDiscount(_ coupon: Double?) -> (value: Double, pullback: (Double) -> Double?) {  //~ note: the pullback's type is written here
  (computeDiscount(coupon), { seed in coupon == nil ? nil : seed * 5 })
}
