import _Differentiation

struct Particle: Differentiable {
  var mass: Float
  var position: SIMD2<Double>
  @noDerivative var name = "p"
}
func square(_ x: Float) -> Float { x * x }
func square(_ x: Double) -> Double { x * x }
func halve(_ x: Float) -> Float { x / 2 }
func run(first: () -> Int = { 0 }, second: (Int) -> Float) -> Float { 0 }
func branch(then: () -> Int, otherwise: () -> Int) -> Int { 0 }

func closures(values: [Float], particles: [Particle], indices: [Int]) throws {
  let a = values.map { $0 > 0 }  // type: [Bool]
  let b = values.reduce(0, +)  // type: Float
  let c = particles.reduce(0) { $0 + $1.mass }  // type: Float
  let d = particles.reduce(.zero) { $0 + $1.position } / 2  // type: SIMD2<Double>
  let e = zip(values, indices).map { x, i in x * Float(i) }  // type: [Float]
  let f = zip(values, values).map(*)  // type: [Float]
  let g = particles.map(\.mass)  // type: [Float]
  let h = indices.map(Double.init)  // type: [Double]
  let i = indices.map(Int32.init)  // type: [Int32]
  let j = values.map(square)  // type: [Float]
  let k = values.enumerated().filter { $0.offset > 0 }.map(\.element)  // type: [Float]
  let l = values.compactMap { $0 > 0 ? $0 : nil }  // type: [Float]
  let m = values.reduce(into: [Float]()) { $0.append($1) }  // type: [Float]
  let n = { (x: Double) in x * 2 }  // type: (Double) -> Double
  let o = { x in x * 2 }(values[0])  // type: Float
  let p = run { Float($0) }  // type: Float
  let q = branch { 1 } otherwise: { 2 }  // type: Int
  let r = values.map { x in  // type: [Float]
    let y = x * 2  // type: Float
    if y < 0 { return y }
    return 0
  }
  let s = values.map { x in indices.map { i in x * Float(i) } }  // type: [[Float]]
  let t = particles[0][keyPath: \.mass]  // type: Float
  let u = values.sorted(by: >).first.map(halve)  // type: Float?
  let lazy = values.lazy.map { $0 * 2 }  // uses: LazySequenceProtocol.map(_:)
  let v = values.withUnsafeBufferPointer { $0[0] }  // type: Float
  let w = [Float](unsafeUninitializedCapacity: 1) { buffer, count in  // type: [Float]
    buffer[0] = 1
    count = 1
  }
}

func operators(particle: Particle, values: [Float]) {
  let a = gradient(at: 1.0) { x in x * x }  // type: Double
  let b = gradient(at: 1, of: halve)  // type: Float
  let c = gradient(at: values[0], of: square)  // type: Float
  let d = gradient(at: particle) { $0.mass }.mass  // type: Float
  let e = valueWithPullback(at: 1, 2) { (x: Float, y: Float) in x * y }.pullback(1)  // type: (Float, Float)
  let f = values.differentiableReduce(0) { $0 + $1 }  // type: Float
  let g = Particle.TangentVector(mass: 1, position: .zero) + .zero  // type: Particle.TangentVector
  let h = gradient(at: values) { $0[0] }.base  // type: [Float]
  let i = withoutDerivative(at: values.indices)  // type: Range<Int>
}

func nested(x: Float) -> Float {
  func scale(_ y: Float) -> Float { y * factor }
  func identity<T>(_ value: T) -> T { value }
  let factor = x * 2  // type: Float
  let a = identity(scale(1))  // type: Float
  return a
}

func nestedClosures(rows: [[Float]], weights: [Double]) {
  let a = rows.reduce(0) { $0 + $1.reduce(0) { $0 + $1 } }  // type: Float
  // The inner closures use a parameter whose type differs between the typings of the outer one.
  let b = weights.reduce(0) { sum, weight in weights.map { _ in sum }[0] + weight }  // type: Double
  let c = weights.reduce(0) { if $1 > 0 { $0 + $1 } else { $0 } }  // type: Double
  let d = weights.reduce(into: 0) { sum, weight in  // type: Double
    let square = weight * weight  // type: Double
    sum += square
  }
  let e = weights.reduce(0) { count, weight in  // type: Int
    let isPositive = weight > 0  // type: Bool
    return isPositive ? count + 1 : count
  }
}
