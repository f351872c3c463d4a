import Foundation
import _Differentiation

private func scaleResidual(_ residual: Double, scale: Double) -> Double {
  residual / max(scale, 1e-6)
}

private func normalizeResidual(_ residual: Double, scale: Double) -> Double {  //~ note: the derivative is with respect to 'scale'
  residual / max(scale, 1e-6)  //~ error[callee-not-differentiable]: cannot differentiate 'max(T, T) -> T' with respect to 'scale': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'max(_:_:)'
}

private func computeTukeyWeight(_ residual: Double) -> Double {  //~ note: the derivative is with respect to 'residual'
  let complement = 1 - residual * residual  //~ note: 'complement' is derived from 'residual'
  return complement * complement.magnitude  //~ error[callee-not-differentiable]: cannot differentiate 'Double.magnitude' with respect to 'complement': it has no such derivative, and its body is in module 'Swift'
}

private func computeTukeyTerm(_ residual: Double) -> Double {
  1 - computeTukeyWeight(residual / 4.685)  //~ note: this call needs the derivative of 'computeTukeyWeight(_:)'
}

private func raisePower(_ base: Double, exponent: Int) -> Double {
  exponent == 0 ? 1 : base * raisePower(base, exponent: exponent - 1)
}

private func computeBarronTerm(_ residual: Double, shape: Double) -> Double {
  fatalError("computeBarronTerm is not implemented for shape \(shape)")
}  //~ error[body-never-returns]: cannot differentiate 'computeBarronTerm(_:shape:)': no path through it returns

@differentiable(reverse)
func computeHuberLoss(_ residual: Double) -> Double {
  let magnitude = computeMagnitude(residual)
  return magnitude < 1 ? 0.5 * residual * residual : magnitude - 0.5
}

@differentiable(reverse)
func computeTruncatedLoss(_ residual: Double) -> Double {
  raisePower(clampValue(residual, limit: 3), exponent: 2)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeAdaptiveLoss(_ residual: Double, limit: Double) -> Double {  //~ note: the derivative is with respect to 'residual'
  raisePower(clampValue(residual, limit: limit), exponent: 2)  //~ error[callee-not-differentiable]: cannot differentiate 'clampValue(Double, limit: Double) -> Double' with respect to 'residual' and 'limit': it has no derivative, and its body is in another file; only a per-file build, such as a debug build, gives this error  //~ fix[unsafe]: Add '@differentiable(reverse)' to 'clampValue(_:limit:)'
}

@differentiable(reverse)
func computeQuantizedLoss(_ residual: Double) -> Double {
  raisePower(snapValue(residual, spacing: 0.25), exponent: 2)
}

@differentiable(reverse)
func computeCharbonnierLoss(_ residual: Double) -> Double {
  hypot(residual, 1e-3)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeFastCharbonnierLoss(_ residual: Float) -> Float {  //~ note: the derivative is with respect to 'residual'
  hypot(residual, 1e-3)  //~ error[callee-not-differentiable]: cannot differentiate 'hypot(Float, Float) -> Float' with respect to 'residual': it has no such derivative, and its body is in module 'Glibc'  //~ fix[display-only]: Add a '@derivative' stub for 'hypot(_:_:)'
}

@differentiable(reverse, wrt: residual)
func computeCauchyLoss(_ residual: Double, scale: Double) -> Double {
  log1p(raisePower(scaleResidual(residual, scale: scale), exponent: 2))
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeWelschLoss(_ residual: Double, scale: Double) -> Double {
  1 - exp(-raisePower(normalizeResidual(residual, scale: scale), exponent: 2))  //~ note: this call needs the derivative of 'normalizeResidual(_:scale:)'
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeTukeyLoss(_ residual: Double) -> Double {
  3.658 * computeTukeyTerm(residual)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeBarronLoss(_ residual: Double) -> Double {
  0.5 * computeBarronTerm(residual, shape: 1)  //~ note: this call needs the derivative of 'computeBarronTerm(_:shape:)'
}

@differentiable(reverse)
func computeReweightedLoss(_ residual: Double) -> Double {
  precondition(residual.isFinite, "residual must be finite, got \(residual)")
  let weight = withoutDerivative(at: 1 / max(abs(residual), 1e-6))
  return weight * residual * residual
}

typealias ScaledLoss = @differentiable(reverse) (Double, @noDerivative Double) -> Double

@differentiable(reverse, wrt: residual)  //~ note: this attribute requires the derivative
func evaluateSelfScaledLoss(_ residual: Double, loss: ScaledLoss) -> Double {  //~ note: the derivative is with respect to 'residual'
  loss(residual, 1 + residual * residual)  //~ error[no-derivative-argument]: cannot differentiate 'loss' with respect to '1 + residual * residual': its type marks parameter 2 '@noDerivative'
}

@differentiable(reverse, wrt: residual)
func evaluateFixedScaleLoss(_ residual: Double, scale: Double, loss: ScaledLoss) -> Double {
  loss(residual, 1 + scale * scale)
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeHingeLoss(_ margin: Double) -> Double {  //~ note: the derivative is with respect to 'margin'
  var loss = max(1 - margin, 0)  //~ error[callee-not-differentiable]: cannot differentiate 'max(T, T) -> T' with respect to '1 - margin': it has no such derivative, and its body is in module 'Swift'  //~ fix[display-only]: Add a '@derivative' stub for 'max(_:_:)'
  loss = margin < 1 ? 1 - margin : 0
  return loss
}
