// The witness is declared where its types are not yet differentiable.
// The right output is 3.0
// swiftc 6.0 6.3 -Onone: crashes the compiler

import _Differentiation

protocol Source {
  associatedtype Reading: Differentiable
  @differentiable(reverse)
  func sample(_ reading: Reading) -> Reading
}

struct Probe<Reading> {
  @differentiable(reverse where Reading: Differentiable)
  func sample(_ reading: Reading) -> Reading { reading }  //~ note: this is the witness
}

extension Probe: Source where Reading: Differentiable {}  //~ warning[witness-outside-condition]: 'sample(_:)' is declared where 'Reading' is not differentiable, so this conformance crashes swiftc in a '-Onone' build; declare it in this extension

func slope<S: Source>(_ source: S, at reading: S.Reading, _ seed: S.Reading.TangentVector)
  -> S.Reading.TangentVector
{
  pullback(at: reading) { source.sample($0) }(seed)
}
print(slope(Probe<Double>(), at: 1, 3))
