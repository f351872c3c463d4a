import _Differentiation

public protocol Filter {
  associatedtype Signal: Differentiable

  @differentiable(reverse, wrt: signal)
  func apply(to signal: Signal) -> Signal  //~ note: this is the requirement  //~ note: this is the requirement  //~ note: this is the requirement
}

public protocol Quantizable {}

public struct LowPass<Sample> {
  @differentiable(reverse, wrt: signal where Sample: Differentiable)
  public func apply(to signal: Sample) -> Sample { signal }  //~ note: this is the witness
}

extension LowPass: Filter where Sample: Differentiable {}  //~ warning[witness-outside-condition]: 'apply(to:)' is declared where 'Sample' is not differentiable, so this conformance crashes swiftc in a '-Onone' build; declare it in this extension

public struct HighPass<Sample> {
  @differentiable(reverse, wrt: signal where Sample: Differentiable & Quantizable)
  public func apply(to signal: Sample) -> Sample { signal }  //~ note: this is the member
}

extension HighPass: Filter where Sample: Differentiable {}  //~ error[witness-not-differentiable]: 'HighPass' does not conform to 'Filter': 'apply(to:)' is differentiable only where 'Sample: Quantizable', which the conformance's conditions do not imply; drop that requirement, or make it a condition of the conformance

public struct BandPass<Sample> {
  @differentiable(reverse, wrt: signal where Sample: Differentiable & Quantizable)
  public func apply(to signal: Sample) -> Sample { signal }  //~ note: this is the witness
}

extension BandPass: Filter where Sample: Differentiable, Sample: Quantizable {}  //~ warning[witness-outside-condition]: 'apply(to:)' is declared where 'Sample' is not differentiable, so this conformance crashes swiftc in a '-Onone' build; declare it in this extension

public struct Notch<Sample> {}

extension Notch: Filter where Sample: Differentiable {  //~ error[witness-not-differentiable]: 'Notch' does not conform to 'Filter': 'apply(to:)' is differentiable only where 'Sample == Sample.TangentVector', which the conformance's conditions do not imply; drop that requirement, or make it a condition of the conformance
  @differentiable(reverse, wrt: signal where Sample == Sample.TangentVector)
  public func apply(to signal: Sample) -> Sample { signal }  //~ note: this is the member
}

public struct Comb<Sample> {}

extension Comb: Filter where Sample: Differentiable, Sample == Sample.TangentVector {
  @differentiable(reverse, wrt: signal where Sample: AdditiveArithmetic)
  public func apply(to signal: Sample) -> Sample { signal }
}

public struct Median<Sample> {
  @differentiable(reverse, wrt: signal where Sample: Differentiable & Comparable)
  public func apply(to signal: Sample) -> Sample { signal }  //~ note: this is the witness
}

extension Median: Filter where Sample: Differentiable & BinaryFloatingPoint {}  //~ warning[witness-outside-condition]: 'apply(to:)' is declared where 'Sample' is not differentiable, so this conformance crashes swiftc in a '-Onone' build; declare it in this extension

public struct Cascade<First, Second> {}

extension Cascade: Filter where First: Filter, Second: Filter, First.Signal == Second.Signal {
  @differentiable(reverse)
  public func apply(to signal: First.Signal) -> Second.Signal { signal }
}

public struct Resampler<Clock>: Filter {  //~ error[witness-not-differentiable]: 'Resampler' does not conform to 'Filter': 'apply(to:)' is differentiable only where 'Clock: Hashable', which the conformance does not imply; drop that requirement, or make it a condition of the conformance
  @differentiable(reverse, wrt: signal where Clock: Hashable)
  public func apply(to signal: Double) -> Double { signal }  //~ note: this is the member
}

struct Decimator<Clock>: Filter {
  func apply(to signal: Double) -> Double { signal }
}

struct Window<Sample> { var weight: Sample }

extension Window: Differentiable where Sample: Differentiable {}

@differentiable(reverse)
func energy(of window: Window<Double>) -> Double { window.weight }

@differentiable(reverse)  //~ error[nothing-to-differentiate]: 'energy(of:)' has no differentiable parameter: for 'window', 'Window<Int>' is differentiable only where 'Int: Differentiable', which does not hold
func energy(of window: Window<Int>) -> Double { 0 }

@differentiable(reverse, wrt: windows)
func overlap(_ windows: [Window<[Float]>], hop: Int) -> Float { 0 }

@differentiable(reverse, wrt: windows)  //~ warning[unmet-condition]: swiftc accepts this, but no derivative can flow through 'windows', because '[Window<[UInt8]>]' is differentiable only where 'UInt8: Differentiable', which does not hold
func overlap(_ windows: [Window<[UInt8]>], hop: Int) -> Float { 0 }

// options: --class-parameters values
