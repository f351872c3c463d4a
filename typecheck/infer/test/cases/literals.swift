import Foundation

struct Meters: ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral {
  init(floatLiteral value: Double) {}
  init(integerLiteral value: Int) {}
}
enum Axis: Int, CaseIterable { case x, y }

func defaults(f: Float, d: Double, n: Int, flag: Bool) {
  let a = 1  // type: Int
  let b = 1 + 2.5  // type: Double
  let c = 1 / 3 * f  // type: Float
  let e = (1 + 2) * (3 - 4) * d  // type: Double
  let g: Float = 1 / 3  // uses: Float./(_:_:)
  let h = Float(1)  // type: Float
  let i = Double(1 / 3)  // uses: Double.init(_:)
  let j: Meters = 2.5  // type: Meters
  let k = flag ? 1 : f  // type: Float
  let l = flag ? d : nil  // type: Double?
  let m = "\(f) and \(n + 1)"  // type: String
  let o: Character = "x"  // type: Character
  let p = 2.squareRoot()  // type: Double
  let q = -f * .pi / 2  // type: Float
  let r: Double = .pi.squareRoot()  // type: Double
  let s = sqrt(2)  // type: Double
  let t = pow(f, 2) + exp(-f)  // type: Float
  let u = CGFloat(n) * d  // type: Double
  let v = max(0, min(1, f))  // type: Float
}

func collections(f: Float, n: Int, axis: Axis) {
  let a = [1, 2.5]  // type: [Double]
  let b = [1, f]  // type: [Float]
  let c = [[1, 2], [f]]  // type: [[Float]]
  let d = ["a": 1, "b": f]  // type: [String: Float]
  let e = [f, nil]  // type: [Float?]
  let g: Set<Int> = [1, 2]  // type: Set<Int>
  let h: SIMD2<Float> = [1, f]  // type: SIMD2<Float>
  let i = [Float](repeating: 0, count: n)  // type: [Float]
  let j = Array(repeating: f, count: n)  // type: [Float]
  let k = [[Double]]()  // type: [[Double]]
  let l = [String: (Float, Int)]()  // type: [String: (Float, Int)]
  let m = (x: f, y: 2)  // type: (x: Float, y: Int)
  let o = (0...1).contains(f)  // type: Bool
  let p = [.x, .y].contains(axis)  // type: Bool
  let q = [1, 2].map { $0 * f }  // type: [Float]
  let r = b + [1, 2]  // type: [Float]
  let s = b.dropFirst() + b.prefix(1)  // type: ArraySlice<Float>
  let t = Axis.allCases.map { Float($0.rawValue) }  // type: [Float]
  let u = Axis(rawValue: n)  // type: Axis?
  let v = SIMD3(f, 1, 0) * 2  // type: SIMD3<Float>
  let w = SIMD4(repeating: f)  // type: SIMD4<Float>
  let x = Array(stride(from: 0, to: f, by: 0.5))  // type: [Float]
  let y = Float?.none  // type: Float?
  let z: SIMD2 = [f, 1]  // type: SIMD2<Float>
  let placeholder: [_] = [f, 1]  // type: [Float]
}
