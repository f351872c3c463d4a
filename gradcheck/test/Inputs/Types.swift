// Each kind of input. A comment `expect: CODE` marks an attribute that must be reported.

import Foundation
import _Differentiation

// MARK: Classes

final class Material: Differentiable {
  var conductivity: Double
  init(conductivity: Double) { self.conductivity = conductivity }

  @differentiable(reverse)
  func computeFlux(_ difference: Double) -> Double { conductivity * difference }

  func computeResistance() -> Double { 1 / conductivity }

  @derivative(of: computeResistance)  // expect: wrong-gradient
  func vjpComputeResistance() -> (value: Double, pullback: (Double) -> TangentVector) {
    (computeResistance(), { [conductivity] in TangentVector(conductivity: $0 / (conductivity * conductivity)) })
  }
}

class Tank: Differentiable {
  final var level = 1.0
}

// The compiler omits a write through a class reference from the gradient.
@differentiable(reverse)  // expect: wrong-gradient
func scaleLevel(_ tank: Tank, _ factor: Double) -> Double {
  tank.level = tank.level * factor
  return tank.level
}

// MARK: Enums, tuples, dictionaries, strings

enum Activation {
  case identity
  case scaled(factor: Double)
  case power(Int, flipped: Bool)
  indirect case negated(Activation)
}

func activate(_ x: Double, _ activation: Activation) -> Double {
  switch activation {
  case .identity, .negated: return x
  case .scaled(let factor): return factor * x
  case .power(_, let flipped): return flipped ? -x * x : x * x
  }
}

@derivative(of: activate)  // expect: wrong-gradient
func vjpActivate(_ x: Double, _ activation: Activation) -> (value: Double, pullback: (Double) -> Double) {
  switch activation {
  case .identity, .negated: return (x, { $0 })
  case .scaled(let factor): return (factor * x, { factor * $0 })
  case .power: return (activate(x, activation), { 2 * x * $0 })
  }
}

enum Reading: Differentiable {
  case celsius(Double)
  case kelvin(Double)

  typealias TangentVector = Double

  mutating func move(by offset: Double) {
    switch self {
    case .celsius(let value): self = .celsius(value + offset)
    case .kelvin(let value): self = .kelvin(value + offset)
    }
  }

  func squareKelvin() -> Double {
    switch self {
    case .celsius(let value): return (value + 273) * (value + 273)
    case .kelvin(let value): return value * value
    }
  }

  @derivative(of: squareKelvin)
  func vjpSquareKelvin() -> (value: Double, pullback: (Double) -> Double) {
    switch self {
    case .celsius(let value): return (squareKelvin(), { 2 * (value + 273) * $0 })
    case .kelvin(let value): return (squareKelvin(), { 2 * value * $0 })
    }
  }
}

func splitProduct(_ x: Double, _ scales: (Double, second: Double)) -> (Double, Double) {
  (x * scales.0, x * x * scales.second)
}

@derivative(of: splitProduct)
func vjpSplitProduct(_ x: Double, _ scales: (Double, second: Double))
  -> (value: (Double, Double), pullback: (Double, Double) -> Double)
{
  (splitProduct(x, scales), { $0 * scales.0 + $1 * 2 * x * scales.second })
}

func multiplyPair(_ pair: (Double, Double)) -> Double { pair.0 * pair.1 }

@derivative(of: multiplyPair, wrt: pair)  // expect: wrong-gradient
func vjpMultiplyPair(_ pair: (Double, Double)) -> (value: Double, pullback: (Double) -> (Double, Double)) {
  (multiplyPair(pair), { ($0 * pair.0, $0 * pair.1) })
}

struct Table: Differentiable {
  var entries: [String: Double]

  struct TangentVector: Differentiable, AdditiveArithmetic {
    var entries: [String: Double]

    typealias TangentVector = Self
    static var zero: Self { Self(entries: [:]) }
    static func + (lhs: Self, rhs: Self) -> Self { Self(entries: lhs.entries.merging(rhs.entries, uniquingKeysWith: +)) }
    static func - (lhs: Self, rhs: Self) -> Self { lhs + Self(entries: rhs.entries.mapValues { -$0 }) }
  }

  mutating func move(by offset: TangentVector) { entries.merge(offset.entries, uniquingKeysWith: +) }

  func squareEntry(_ key: String) -> Double { entries[key]! * entries[key]! }

  @derivative(of: squareEntry)
  func vjpSquareEntry(_ key: String) -> (value: Double, pullback: (Double) -> TangentVector) {
    (squareEntry(key), { TangentVector(entries: [key: 2 * entries[key]! * $0]) })
  }

  func sumEntries() -> Double { entries.keys.sorted().reduce(0) { $0 + entries[$1]! } }

  @derivative(of: sumEntries)  // expect: wrong-gradient
  func vjpSumEntries() -> (value: Double, pullback: (Double) -> TangentVector) {
    (sumEntries(), { v in TangentVector(entries: entries.filter { $0.key != "b" }.mapValues { _ in v }) })
  }
}

// MARK: Slices, ranges, closures

func scaleFirst(_ x: Float, _ weights: ArraySlice<Float>, _ range: Range<Int>) -> Float {
  x * weights.first! * Float(range.count)
}

@derivative(of: scaleFirst)  // expect: derivative-trap
func vjpScaleFirst(_ x: Float, _ weights: ArraySlice<Float>, _ range: Range<Int>)
  -> (value: Float, pullback: (Float) -> Float)
{
  (scaleFirst(x, weights, range), { $0 * weights[0] * Float(range.count) })
}

@differentiable(reverse, wrt: x)
func applyTwice(_ x: Double, _ transform: @differentiable(reverse) (Double) -> Double) -> Double {
  transform(transform(x))
}

func applyOnce<T: Differentiable>(_ x: T, _ transform: @differentiable(reverse) (T) -> T) -> T { transform(x) }

@derivative(of: applyOnce)  // expect: wrong-gradient
func vjpApplyOnce<T: Differentiable>(_ x: T, _ transform: @differentiable(reverse) (T) -> T)
  -> (value: T, pullback: (T.TangentVector) -> T.TangentVector)
{
  (transform(x), { $0 })
}

// MARK: Invariants, manifolds and private declarations

struct UnitVector: Differentiable {
  private(set) var cosine: Double
  private(set) var sine: Double

  init(slope: Double) {
    cosine = 1 / (1 + slope * slope).squareRoot()
    sine = slope * cosine
  }

  typealias TangentVector = Double

  mutating func move(by angle: Double) {
    let (c, s) = (1 - angle * angle / 2, angle - angle * angle * angle / 6)
    (cosine, sine) = (cosine * c - sine * s, sine * c + cosine * s)
  }

  func doubleAngle() -> UnitVector {
    var result = self
    (result.cosine, result.sine) = (cosine * cosine - sine * sine, 2 * sine * cosine)
    return result
  }

  @derivative(of: doubleAngle)
  func vjpDoubleAngle() -> (value: UnitVector, pullback: (Double) -> Double) { (doubleAngle(), { 2 * $0 }) }
}

struct Weights {
  let first: Double
  let second: Double

  #if GRADCHECK
    static var gradcheckSamples: [Weights] { [Weights(first: 0.25, second: 0.75), Weights(first: 1, second: 0)] }
  #endif
}

func blend(_ x: Double, _ weights: Weights) -> Double { weights.first * x + weights.second * x }

// Correct only because the weights add up to 1.
@derivative(of: blend)
func vjpBlend(_ x: Double, _ weights: Weights) -> (value: Double, pullback: (Double) -> Double) {
  (blend(x, weights), { $0 })
}

struct Network: Differentiable {
  private struct Layer: Differentiable {
    private var weight: Float
    @noDerivative private let label: String

    init(weight: Float) { (self.weight, label) = (weight, "dense") }

    @differentiable(reverse)
    func callAsFunction(_ x: Float) -> Float { weight * x }
  }

  private var layers: [Layer]

  init(size: Int) { layers = Array(repeating: Layer(weight: 1), count: size) }

  @differentiable(reverse)
  private func applyFirst(_ x: Float) -> Float { layers[0](x) }
}

// MARK: Generics and protocols

protocol Curve: Differentiable {
  @differentiable(reverse)
  func evaluate(at x: Double) -> Double
}

struct Line: Curve {
  @differentiable(reverse)
  var slope: Double

  func evaluate(at x: Double) -> Double { slope * x }
}

extension Curve {
  @differentiable(reverse)
  func evaluateTwice(at x: Double) -> Double { evaluate(at: evaluate(at: x)) }
}

@differentiable(reverse, wrt: x)
func evaluateCurve(_ x: Double, curve: some Curve) -> Double { curve.evaluate(at: x) }

// The concrete overload must not be taken for the generic original.
func scale<T: BinaryFloatingPoint>(_ x: T) -> T { 2 * x }
func scale(_ x: Double) -> Double { 3 * x }

@derivative(of: scale)
func vjpScale<T: BinaryFloatingPoint & Differentiable>(_ x: T) -> (value: T, pullback: (T) -> T)
where T.TangentVector == T {
  (2 * x, { 2 * $0 })
}

@differentiable(reverse)
func combine(_ a: Double, _ b: Float, _ c: [Double], _ d: inout Double, _ e: SIMD2<Double>) -> Double {
  d *= a
  return a * c[0] + e.sum()
}

// The compiler passes the results of this correct pullback to the wrong parameters.
struct Meter: Differentiable {
  var total: Double

  mutating func charge(_ day: Double, _ night: Double) { total += 2 * day + 3 * night }

  @derivative(of: charge)  // expect: wrong-gradient
  mutating func vjpCharge(_ day: Double, _ night: Double)
    -> (value: Void, pullback: (inout TangentVector) -> (Double, Double))
  {
    charge(day, night)
    return ((), { (2 * $0.total, 3 * $0.total) })
  }
}

// MARK: Rounding and overflow in correct derivatives

// Near x = 16 the original is a staircase, since the sigmoid has few representable values there.
func computeLogComplement(_ x: Float) -> Float { log(1 - 1 / (1 + exp(-x))) }

@derivative(of: computeLogComplement)
func vjpComputeLogComplement(_ x: Float) -> (value: Float, pullback: (Float) -> Float) {
  (computeLogComplement(x), { -$0 / (1 + exp(-x)) })
}

// For some inputs the value is finite and the derivative overflows.
func growQuickly(_ x: Float) -> Float { exp(x * x * x) }

@derivative(of: growQuickly)
func vjpGrowQuickly(_ x: Float) -> (value: Float, pullback: (Float) -> Float) {
  (growQuickly(x), { $0 * 3 * x * x * growQuickly(x) })
}

// The original computes in a lower precision than its signature has.
func computeSine(_ x: Double) -> Double { Double(sin(Float(x))) }

@derivative(of: computeSine)
func vjpComputeSine(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
  (computeSine(x), { $0 * cos(x) })
}
