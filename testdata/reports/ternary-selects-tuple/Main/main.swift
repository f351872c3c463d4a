import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative  //~ note: this attribute requires the derivative
func computeFare(_ distance: Double, isPeak: Bool) -> Double {  //~ note: the derivative is with respect to 'distance'  //~ note: the derivative is with respect to 'distance'  //~ note: the derivative is with respect to 'distance'
  let peak = (price: distance * 3, zone: 1)  //~ note: 'peak' is derived from 'distance'  //~ note: 'peak' is derived from 'distance'
  let offPeak = (price: distance * 2, zone: 2)  //~ note: 'offPeak' is derived from 'distance'
  let tariff = isPeak ? peak : offPeak  //~ error[non-differentiable-value]: the derivative passes through an element of 'isPeak ? peak : offPeak', whose type 'Int' is not differentiable  //~ error[non-differentiable-value]: the derivative passes through an element of 'peak', whose type 'Int' is not differentiable  //~ error[non-differentiable-value]: the derivative passes through an element of 'offPeak', whose type 'Int' is not differentiable
  return tariff.price
}

// Correct gradient: 3.0
print(gradient(at: 5.0) { computeFare($0, isPeak: true) })
