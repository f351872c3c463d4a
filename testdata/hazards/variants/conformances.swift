import _Differentiation

protocol Source: Differentiable {
  @differentiable(reverse)
  var level: Double { get }
}

struct Probe<T> { var last: T; var level: Double { 1 } }  //~ note: this is the witness
extension Probe: Differentiable where T: Differentiable {}
extension Probe: Source where T: Differentiable {}  //~ warning[witness-outside-condition]: 'level' is declared where 'Probe<T>' is not differentiable, so this conformance crashes swiftc in a '-Onone' build; declare it in this extension

struct Always<T>: Differentiable { var level: Double }
extension Always: Source where T: Differentiable {}

protocol Gain {
  @differentiable(reverse)
  func apply(_ x: Float) -> Float
}

extension Gain {
  @differentiable(reverse)
  func apply(_ x: Float) -> Float { x }  //~ note: this default implementation is used  //~ note: this default implementation is used
}

struct Inherits: Gain { func apply(_ x: Float) -> Float { 3 * x } }
struct UsesDefault: Gain {}
struct Overloads: Gain { func apply(_ x: Double) -> Double { 3 * x } }

public struct Exported: Gain {  //~ warning[default-replaces-witness]: calls through 'Gain' use a default implementation instead of this type's 'apply(_:)', in every build: 'apply(_:)' needs '@differentiable(reverse)', because a public member does not inherit it from the requirement  //~ fix[unsafe]: Add '@differentiable(reverse)'
  public func apply(_ x: Float) -> Float { 3 * x }  //~ note: this member is not used as the witness
}

protocol Tripling: Gain {}
extension Tripling {
  func apply(_ x: Float) -> Float { 3 * x }  //~ note: this member is not used as the witness
}
struct Refined: Tripling {}  //~ warning[default-replaces-witness]: calls through 'Gain' use a default implementation instead of this type's 'apply(_:)', in every build: 'apply(_:)' needs '@differentiable(reverse)', because it is inherited only in the type or extension that declares the conformance  //~ fix[unsafe]: Add '@differentiable(reverse)'
