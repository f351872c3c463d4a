import _Differentiation

struct Vector: AdditiveArithmetic, Differentiable {
  var x: Double, y: Double
  static func * (scale: Double, vector: Vector) -> Vector { vector }
  static prefix func - (vector: Vector) -> Vector { vector }
  static func unit(_ index: Int) -> Vector? { nil }
  func callAsFunction(_ t: Double) -> Double { t }
  subscript(index: Int) -> Double { x }
  subscript(indices: Int...) -> [Double] { [] }
}
extension Float {
  static func / (scale: Float, vector: Vector) -> Float { scale }
}
infix operator **: MultiplicationPrecedence
func ** <T: Numeric>(base: T, exponent: Int) -> T { base }

func pick(concrete value: Double) -> Int { 0 }
func pick<T>(concrete value: T) -> String { "" }
func pick<T: Numeric>(constrained value: T) -> Int { 0 }
func pick<T: FloatingPoint>(constrained value: T) -> String { "" }
func pick(optional value: Int?) -> Int { 0 }
func pick(optional value: Float) -> String { "" }
func pick(defaulted value: Int) -> Int { 0 }
func pick(defaulted value: Int, extra: Int = 0) -> String { "" }
@_disfavoredOverload func pick(disfavored value: Double) -> Int { 0 }
func pick<T>(disfavored value: T) -> String { "" }
func produce() -> Int { 0 }
func produce() -> Float { 0 }
func sum(_ values: Double..., scale: Double = 1) -> Double { 0 }

protocol Shape { func area() -> Double }
extension Shape {
  func area() -> Double { 0 }
  func describe() -> Int { 0 }
}
extension Shape where Self: Equatable { func describe() -> String { "" } }
struct Square: Shape, Equatable { func area() -> Double { 1 } }
struct Circle: Shape {}

class Base {
  required init() {}
  init(size: Int) {}
  func evaluate() -> Double { 0 }
  func copy() -> Self { self }
}
final class Derived: Base {
  override func evaluate() -> Double {
    super.evaluate()  // uses: Base.evaluate
  }
}
struct Counter { private var count = 0 }

func ranking(d: Double, f: Float) {
  let a = pick(concrete: d)  // type: Int
  let b = pick(concrete: 1)  // type: String
  let c = pick(constrained: f)  // type: String
  let e = pick(optional: 1)  // type: Int
  let g = pick(defaulted: 1)  // type: Int
  let h = pick(disfavored: d)  // type: String
  let i = produce() * f  // type: Float
  let j = sum(1, d, scale: 2) + sum()  // type: Double
  let k = f ** 2  // type: Float
}

func members<T: Shape>(v: Vector, s: SIMD3<Double>, any: any Shape, generic: T, model: Derived) {
  let a = 2 * v  // uses: Vector.*(_:_:)
  let b = -v + .zero  // type: Vector
  let w = 2 / v  // type: Float
  let c = v(1)  // uses: Vector.callAsFunction(_:)
  let d = v[0]  // type: Double
  let e = v[0, 1]  // type: [Double]
  let f = s + s  // uses: AdditiveArithmetic.+(_:_:)
  let g = s * s  // uses: SIMD.*(_:_:)
  let h = Square().area()  // uses: Square.area
  let i = Square().describe()  // type: String
  let j = Circle().describe()  // type: Int
  let k = any.area()  // uses: Shape.area
  let l = generic.area()  // uses: Shape.area
  let m = model.evaluate()  // uses: Derived.evaluate
  let n = Derived(size: 1).copy()  // type: Derived
  let o = type(of: model).init()  // type: Derived
  let p: Vector? = .unit(0)  // uses: Vector.unit(_:)
  let q: Vector = .init(x: 1, y: 2)  // uses: Vector.init(x:y:)
  let r = Swift.max(1, d)  // type: Double
  let t = [model, Base()]  // type: [Base]
  let u = Counter()  // type: Counter
}

func generics<S: BinaryFloatingPoint, C: Collection>(x: S, values: C) -> S where C.Element == S {
  let a = x * 2 + S(values.count)  // type: S
  let b = values.reduce(0, +)  // type: S
  let c = values.map { $0 * x }  // type: [S]
  let d = values[values.startIndex]  // type: S
  let e = Double(x)  // type: Double
  return .zero
}

extension Array where Element == Double {
  func clamp() -> Double {
    let a = Swift.min(self[0], 1)  // type: Double
    let b = count  // type: Int
    return first ?? 0
  }
}
