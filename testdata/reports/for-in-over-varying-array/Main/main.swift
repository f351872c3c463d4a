import _Differentiation

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeHeatLoss(_ currents: [Double]) -> Double {  //~ note: the derivative is with respect to 'currents'
  var loss = 0.0
  for current in currents {  //~ error[active-iteration]: cannot differentiate a loop over 'currents', whose iterator is not differentiable; loop over its indices  //~ fix[unsafe]: Loop over the indices
    loss += current * current
  }
  return loss
}

// Correct gradient: [2.0, 6.0]
print(gradient(at: [1.0, 3.0], of: computeHeatLoss))
