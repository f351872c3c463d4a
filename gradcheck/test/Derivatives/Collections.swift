import Foundation
import _Differentiation

public func computeLogSumExp(_ values: [Double]) -> Double {
  let largest = values.max()!
  return largest + log(values.reduce(0) { $0 + exp($1 - largest) })
}

@derivative(of: computeLogSumExp)
public func vjpComputeLogSumExp(_ values: [Double]) -> (value: Double, pullback: (Double) -> [Double].TangentVector) {
  let total = computeLogSumExp(values)
  return (total, { v in .init(values.map { v * exp($0 - total) }) })
}

func computePrefixSums(_ values: [Float]) -> [Float] {
  var total: Float = 0
  return values.map { total += $0; return total }
}

@derivative(of: computePrefixSums)  // expect: wrong-gradient
func vjpComputePrefixSums(_ values: [Float]) -> (value: [Float], pullback: ([Float].TangentVector) -> [Float].TangentVector) {
  (computePrefixSums(values), { v in .init(computePrefixSums(v.base)) })
}

func computeDifferences(_ values: [Double]) -> [Double] { zip(values.dropFirst(), values).map { $0 - $1 } }

@derivative(of: computeDifferences)
func vjpComputeDifferences(_ values: [Double]) -> (value: [Double], pullback: ([Double].TangentVector) -> [Double].TangentVector) {
  (computeDifferences(values), { v in
    var result = [Double](repeating: 0, count: values.count)
    for (index, component) in v.base.enumerated() {
      result[index] -= component
      result[index + 1] += component
    }
    return .init(result)
  })
}

func squareElements(_ values: [Double]) -> [Double] { values.map { $0 * $0 } }

@derivative(of: squareElements)  // expect: derivative-trap
func vjpSquareElements(_ values: [Double]) -> (value: [Double], pullback: ([Double].TangentVector) -> [Double].TangentVector) {
  (squareElements(values), { v in .init(values.indices.map { 2 * values[$0] * v.base[$0] }) })
}

func selectElements(_ values: [Float], at indices: [Int]) -> [Float] { indices.map { values[$0] } }

@derivative(of: selectElements, wrt: values)  // expect: wrong-gradient
func vjpSelectElements(_ values: [Float], at indices: [Int]) -> (value: [Float], pullback: ([Float].TangentVector) -> [Float].TangentVector) {
  (selectElements(values, at: indices), { v in
    var result = [Float](repeating: 0, count: values.count)
    for (index, component) in zip(indices, v.base) { result[index] = component }
    return .init(result)
  })
}

extension Array where Element: Differentiable {
  mutating func replaceElement(at index: Int, with element: Element) { self[index] = element }

  @derivative(of: replaceElement)
  mutating func vjpReplaceElement(at index: Int, with element: Element)
    -> (value: Void, pullback: (inout TangentVector) -> Element.TangentVector)
  {
    replaceElement(at: index, with: element)
    return ((), { v in
      if v.base.isEmpty { return .zero }
      defer { v.base[index] = .zero }
      return v.base[index]
    })
  }
}

func normalizeVector(_ vector: SIMD3<Float>) -> SIMD3<Float> { vector / (vector * vector).sum().squareRoot() }

@derivative(of: normalizeVector)
func vjpNormalizeVector(_ vector: SIMD3<Float>) -> (value: SIMD3<Float>, pullback: (SIMD3<Float>) -> SIMD3<Float>) {
  let length = (vector * vector).sum().squareRoot()
  let direction = normalizeVector(vector)
  return (direction, { v in
    let radial: Float = (v * direction).sum()
    return (v - direction * radial) / length
  })
}

func rotateLanes(_ vector: SIMD4<Double>) -> SIMD4<Double> { SIMD4(vector.y, vector.z, vector.w, vector.x) }

@derivative(of: rotateLanes)  // expect: wrong-gradient
func vjpRotateLanes(_ vector: SIMD4<Double>) -> (value: SIMD4<Double>, pullback: (SIMD4<Double>) -> SIMD4<Double>) {
  (rotateLanes(vector), { v in rotateLanes(v) })
}
