import Foundation
import _Differentiation

public func computeSoftplus(_ x: Double) -> Double { max(x, 0) + log1p(exp(-abs(x))) }

@derivative(of: computeSoftplus)
public func vjpComputeSoftplus(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
  (computeSoftplus(x), { v in v / (1 + exp(-x)) })
}

public func computeGaussian(_ x: Float, width: Float) -> Float { exp(-x * x / (2 * width * width)) }

@derivative(of: computeGaussian)  // expect: wrong-gradient
public func vjpComputeGaussian(_ x: Float, width: Float) -> (value: Float, pullback: (Float) -> (Float, Float)) {
  let y = computeGaussian(x, width: width)
  return (y, { v in (-v * y * x / (width * width), v * y * x * x / (width * width)) })
}

func computeLogit(_ probability: Double) -> Double {
  precondition(probability > 0 && probability < 1, "probability must be in (0, 1)")
  return log(probability / (1 - probability))
}

@derivative(of: computeLogit)
func vjpComputeLogit(_ probability: Double) -> (value: Double, pullback: (Double) -> Double) {
  (computeLogit(probability), { v in v / (probability * (1 - probability)) })
}

func computeArcSecant(_ x: Double) -> Double { acos(1 / x) }

@derivative(of: computeArcSecant)  // expect: wrong-gradient
func vjpComputeArcSecant(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
  (computeArcSecant(x), { v in v / (x * (x * x - 1).squareRoot()) })
}

func computeHuberLoss(_ residual: Float) -> Float {
  abs(residual) <= 1.5 ? residual * residual / 2 : 1.5 * (abs(residual) - 0.75)
}

@derivative(of: computeHuberLoss)
func vjpComputeHuberLoss(_ residual: Float) -> (value: Float, pullback: (Float) -> Float) {
  (computeHuberLoss(residual), { v in v * min(max(residual, -1.5), 1.5) })
}

func applyLeakyRectifier(_ x: Float) -> Float { x > 0 ? x : 0.05 * x }

@derivative(of: applyLeakyRectifier)  // expect: wrong-gradient
func vjpApplyLeakyRectifier(_ x: Float) -> (value: Float, pullback: (Float) -> Float) {
  (applyLeakyRectifier(x), { v in x > 0 ? v : 0.05 })
}

private func computeCubeRoot(_ x: Double) -> Double { cbrt(x) }

@derivative(of: computeCubeRoot)
private func vjpComputeCubeRoot(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
  let root = computeCubeRoot(x)
  return (root, { v in v / (3 * root * root) })
}

private func computeSwish(_ x: Double) -> Double { x / (1 + exp(-x)) }

@derivative(of: computeSwish)  // expect: wrong-value
private func vjpComputeSwish(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
  let gate = 1 / (1 + exp(-x))
  return (gate, { v in v * gate * (1 + x * (1 - gate)) })
}

func raisePower(_ base: Double, to exponent: Int) -> Double { pow(base, Double(exponent)) }

@derivative(of: raisePower, wrt: base)
func vjpRaisePower(_ base: Double, to exponent: Int) -> (value: Double, pullback: (Double) -> Double) {
  let slope = exponent == 0 ? 0 : Double(exponent) * raisePower(base, to: exponent - 1)
  return (raisePower(base, to: exponent), { v in v * slope })
}

func computeBearing(east: Double, north: Double) -> Double { atan2(east, north) }

@derivative(of: computeBearing)
func vjpComputeBearing(east: Double, north: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) {
  let squaredRange = east * east + north * north
  return (computeBearing(east: east, north: north), { v in (v * north / squaredRange, -v * east / squaredRange) })
}

@derivative(of: computeBearing)  // expect: wrong-gradient
func jvpComputeBearing(east: Double, north: Double) -> (value: Double, differential: (Double, Double) -> Double) {
  let squaredRange = east * east + north * north
  return (computeBearing(east: east, north: north), { dEast, dNorth in (east * dNorth - north * dEast) / squaredRange })
}

func computeDampedWave(_ time: Float, decay: Float) -> Float { exp(-decay * time) * sin(time) }

@derivative(of: computeDampedWave)  // expect: wrong-gradient
func vjpComputeDampedWave(_ time: Float, decay: Float) -> (value: Float, pullback: (Float) -> (Float, Float)) {
  let y = computeDampedWave(time, decay: decay)
  return (y, { v in (v * exp(-decay * time) * cos(time) - decay * y, -v * time * y) })
}

@derivative(of: computeDampedWave)
func jvpComputeDampedWave(_ time: Float, decay: Float) -> (value: Float, differential: (Float, Float) -> Float) {
  let y = computeDampedWave(time, decay: decay)
  return (y, { dTime, dDecay in dTime * (exp(-decay * time) * cos(time) - decay * y) - dDecay * time * y })
}

func computeHarmonicMean<T: BinaryFloatingPoint>(_ a: T, _ b: T) -> T { 2 * a * b / (a + b) }

@derivative(of: computeHarmonicMean)  // expect: wrong-gradient
func vjpComputeHarmonicMean<T: BinaryFloatingPoint & Differentiable>(_ a: T, _ b: T) -> (value: T, pullback: (T) -> (T, T))
where T.TangentVector == T {
  let scale: T = 2 / ((a + b) * (a + b))
  return (computeHarmonicMean(a, b), { v in (v * scale * a * a, v * scale * b * b) })
}

func clampValue<T: Comparable>(_ x: T, lower: T, upper: T) -> T { x < lower ? lower : x > upper ? upper : x }

@derivative(of: clampValue)
func vjpClampValue<T: Comparable & Differentiable>(_ x: T, lower: T, upper: T)
  -> (value: T, pullback: (T.TangentVector) -> (T.TangentVector, T.TangentVector, T.TangentVector))
{
  if x < lower { return (lower, { v in (.zero, v, .zero) }) }
  if x > upper { return (upper, { v in (.zero, .zero, v) }) }
  return (x, { v in (v, .zero, .zero) })
}

func applyGain(_ signal: inout Double, gain: Double) { signal *= gain }

@derivative(of: applyGain)  // expect: wrong-gradient
func vjpApplyGain(_ signal: inout Double, gain: Double) -> (value: Void, pullback: (inout Double) -> Double) {
  applyGain(&signal, gain: gain)
  let input = signal
  return ((), { v in
    defer { v *= gain }
    return v * input
  })
}

func squareOptional(_ x: Double?, fallback: Double) -> Double { x.map { $0 * $0 } ?? fallback }

@derivative(of: squareOptional)
func vjpSquareOptional(_ x: Double?, fallback: Double) -> (value: Double, pullback: (Double) -> (Double?.TangentVector, Double)) {
  (squareOptional(x, fallback: fallback), { v in x.map { (.init(2 * $0 * v), 0) } ?? (.zero, v) })
}
