// The interface between generated code and the runtime. Values cross it with their types erased.

import _Differentiation

/// The only top-level name of the runtime, so that it cannot collide with the user's names.
public enum Gradcheck {}

extension Gradcheck {
  /// The arguments, results or tangents of one call.
  public final class Values {
    var elements: [Any]

    init(_ elements: [Any] = []) { self.elements = elements }

    public subscript<T>(index: Int) -> T { elements[index] as! T }
    public func append<T>(_ value: T) { elements.append(value) }
    public func getAll<T>(_: T.Type) -> [T] { elements.map { $0 as! T } }
  }

  /// Reads tangents from the first list and appends tangents to the second.
  public typealias LinearMap = (Values, Values) -> Void

  /// The operations on the tangents of one `Differentiable` type.
  public struct TangentSpace {
    let sampler: Sampler
    /// Whether `move(by:)` is known to add each scalar of a tangent to the matching scalar.
    let isElementwise: Bool
    let makeZero: () -> Any
    let move: (_ value: Any, _ offset: Any) -> Any

    public init<T: Differentiable>(_: T.Type, _ sampler: Sampler, isElementwise: Bool) {
      self.init(T.self, sampler, isElementwise: isElementwise, zero: { T.TangentVector.zero }) {
        $0.move(by: $1)
      }
    }

    /// For a tuple, which cannot conform to `Differentiable`.
    public init<T, Tangent>(
      _: T.Type, _ sampler: Sampler, isElementwise: Bool = false, zero: @escaping () -> Tangent,
      move: @escaping (inout T, Tangent) -> Void
    ) {
      self.sampler = sampler
      self.isElementwise = isElementwise
      makeZero = zero
      self.move = { value, offset in
        var result = value as! T
        move(&result, offset as! Tangent)
        return result
      }
    }
  }

  /// One way to obtain a linear map.
  public enum Route: Int {
    case pullback, differential
    /// `valueWithPullback` of a closure that calls the original.
    case compiler

    var linearMapName: String {
      switch self {
      case .pullback: return "the pullback"
      case .differential: return "the differential"
      case .compiler: return "the pullback from 'valueWithPullback'"
      }
    }

    var derivativeName: String { self == .compiler ? "'valueWithPullback'" : "the derivative" }
  }

  /// One function at one set of concrete types, and the derivatives to compare with it.
  public final class Probe {
    struct Parameter {
      let name: String
      let sampler: Sampler
      /// Nil unless the parameter is in the wrt set.
      let space: TangentSpace?
    }

    struct Output {
      let name: String
      /// Nil unless the output is a semantic result.
      let space: TangentSpace?
    }

    /// Seeds the samples, so that they do not depend on which other probes run.
    let name: String
    let callOriginal: (Values, Values) throws -> Void
    var parameters: [Parameter] = []
    var outputs: [Output] = []
    var routes: [(route: Route, call: (Values, Values) throws -> LinearMap)] = []
    var ignoredCodes: Set<String> = []

    public init(_ name: String, _ callOriginal: @escaping (Values, Values) throws -> Void) {
      self.name = name
      self.callOriginal = callOriginal
    }

    public func addParameter(_ name: String, _ sampler: Sampler, _ space: TangentSpace?) {
      parameters.append(Parameter(name: name, sampler: sampler, space: space))
    }

    public func addOutput(_ name: String, _ space: TangentSpace?) {
      outputs.append(Output(name: name, space: space))
    }

    public func addRoute(_ route: Route, _ call: @escaping (Values, Values) throws -> LinearMap) {
      routes.append((route, call))
    }

    public func ignore(_ code: String) { ignoredCodes.insert(code) }
  }

  /// Lets `valueWithPullback` take more than three parameters and return several results.
  public struct Pair<First: Differentiable, Second: Differentiable>: Differentiable {
    public typealias TangentVector = PairTangent<First.TangentVector, Second.TangentVector>

    public var first: First
    public var second: Second

    @differentiable(reverse)
    public init(_ first: First, _ second: Second) {
      self.first = first
      self.second = second
    }

    public mutating func move(by offset: TangentVector) {
      first.move(by: offset.first)
      second.move(by: offset.second)
    }
  }

  public struct PairTangent<First, Second>: Differentiable, AdditiveArithmetic
  where
    First: Differentiable & AdditiveArithmetic, Second: Differentiable & AdditiveArithmetic,
    First.TangentVector == First, Second.TangentVector == Second
  {
    public typealias TangentVector = Self

    public var first: First
    public var second: Second

    public static func make(_ first: First, _ second: Second) -> Self {
      Self(first: first, second: second)
    }
  }

  /// The body of a closure argument: a smooth, asymmetric function of any number of scalars.
  public struct ScalarFunction {
    public let offset: Double
    let slope: Double

    @differentiable(reverse,wrt: (accumulator, x))
    public func combine<T: BinaryFloatingPoint & Differentiable>(_ accumulator: Double, _ x: T)
      -> Double where T.TangentVector == T
    {
      let x = Double(x)
      return accumulator * (0.75 + x / 16) + x * (slope + x / 8)
    }

    @derivative(of: combine, wrt: (accumulator, x))
    public func vjpCombine<T: BinaryFloatingPoint & Differentiable>(_ accumulator: Double, _ x: T)
      -> (value: Double, pullback: (Double) -> (Double, T)) where T.TangentVector == T
    {
      let accumulatorPartial = 0.75 + Double(x) / 16
      let xPartial = accumulator / 16 + slope + Double(x) / 4
      return (combine(accumulator, x), { ($0 * accumulatorPartial, T($0 * xPartial)) })
    }

    @differentiable(reverse)
    public static func convert<T: BinaryFloatingPoint & Differentiable>(_ x: Double) -> T
    where T.TangentVector == T { T(x) }

    @derivative(of: convert)
    public static func vjpConvert<T: BinaryFloatingPoint & Differentiable>(_ x: Double)
      -> (value: T, pullback: (T) -> Double) where T.TangentVector == T
    {
      (T(x), { Double($0) })
    }
  }
}
