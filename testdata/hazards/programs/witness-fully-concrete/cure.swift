// The condition is a protocol.
// swiftc 6.0 6.3 -Onone: prints TangentVector(content: 6.0)
// options: --compiler-version 6.0

import _Differentiation

protocol Measured: Differentiable {
  @differentiable(reverse)
  func size() -> Double
}

struct Cell<Content: Differentiable>: Differentiable {
  var content: Content
}

protocol Squarable: Differentiable {
  @differentiable(reverse)
  func squared() -> Double
}

extension Double: Squarable {
  @differentiable(reverse)
  func squared() -> Double { self * self }
}

extension Cell: Measured where Content: Squarable {
  @differentiable(reverse)
  func size() -> Double { content.squared() }
}

func slope<M: Measured>(_ item: M) -> M.TangentVector { gradient(at: item) { $0.size() } }
print(slope(Cell(content: 3.0)))
