import _Differentiation

func computeBrakingDistance(_ speed: Double) -> Double { speed * speed / 10 }  //~ note: this is the original

@derivative(of: computeBrakingDistance)  //~ warning[differential-only]: gradients ignore a differential and differentiate the body of 'computeBrakingDistance(_:)', and a debug build fails; register a pullback as well, in this file
func differentiateBrakingDistance(_ speed: Double) -> (value: Double, differential: (Double) -> Double) {
  (computeBrakingDistance(speed), { offset in offset * speed / 5 })
}

// Correct derivative: 4.0
print(derivative(at: 20.0, of: computeBrakingDistance))
