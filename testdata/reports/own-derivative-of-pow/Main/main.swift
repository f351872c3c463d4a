import _Differentiation
import Foundation

@usableFromInline
@derivative(of: pow)  //~ warning[derivative-in-two-modules]: '_Differentiation' and 'Main' both register a pullback of 'pow(_:_:)', and which one runs depends on the caller's module, the link and '-O'; keep one, or register one for a wrapper function  //~ note: in _Differentiation: a pullback is registered with respect to '(x, y)'
func differentiatePower(_ growth: Double, _ years: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) {
  let factor = pow(growth, years)
  return (factor, { seed in (seed * years * factor / growth, seed * factor * log(growth)) })
}

// Correct gradient: (27.0, 29.66...)
print(gradient(at: 3.0, 3.0) { (growth: Double, years: Double) in pow(growth, years) })
