import _Differentiation

struct Thermostat: Differentiable { var setpoint: Double? }

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeSetpoint(_ base: Double) -> Double {
  var thermostat = Thermostat(setpoint: base)
  thermostat.setpoint! *= 3  //~ warning[write-through-optional]: the derivative leaves out this write through an unwrapped optional in 'thermostat', so the gradient is wrong; assign the whole optional, as in 'x = x! * k'
  return thermostat.setpoint!  //~ note: the result depends on the value that is read here
}

// Correct gradient: 3.0
print(gradient(at: 5.0, of: computeSetpoint))
