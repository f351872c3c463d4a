// The witness is inside the conditional extension.
// swiftc 6.0 6.3 -Onone: prints 3.0

import _Differentiation

protocol Source {
  associatedtype Reading: Differentiable
  @differentiable(reverse)
  func sample(_ reading: Reading) -> Reading
}

struct Probe<Reading> {}

extension Probe: Source where Reading: Differentiable {
  @differentiable(reverse)
  func sample(_ reading: Reading) -> Reading { reading }
}

func slope<S: Source>(_ source: S, at reading: S.Reading, _ seed: S.Reading.TangentVector)
  -> S.Reading.TangentVector
{
  pullback(at: reading) { source.sample($0) }(seed)
}
print(slope(Probe<Double>(), at: 1, 3))
