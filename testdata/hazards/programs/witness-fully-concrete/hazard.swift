// The witness is in an extension that fixes every generic parameter.
// The right output is TangentVector(content: 6.0)
// swiftc 6.0 -Onone: crashes the compiler
// swiftc 6.3 -Onone: prints TangentVector(content: 6.0)
// options: --compiler-version 6.0

import _Differentiation

protocol Measured: Differentiable {
  @differentiable(reverse)
  func size() -> Double
}

struct Cell<Content: Differentiable>: Differentiable {
  var content: Content
}

extension Cell: Measured where Content == Double {  //~ warning[witness-fully-concrete]: every generic parameter of the witness 'size' is fixed to a concrete type, which fails an assertion of swiftc 6.0 in every build; use a protocol constraint instead
  @differentiable(reverse)
  func size() -> Double { content * content }  //~ note: this is the witness
}

func slope<M: Measured>(_ item: M) -> M.TangentVector { gradient(at: item) { $0.size() } }
print(slope(Cell(content: 3.0)))
