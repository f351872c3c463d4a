// Of two members that lack the attribute, the advice is about the one in the conformance.
import _Differentiation

public protocol Stage {
  @differentiable(reverse)
  func run(_ x: Float) -> Float  //~ note: this is the requirement
}

public struct Chain<First> {
  public func run(_ x: Float) -> Float { x }
}

extension Chain: Stage where First: Stage {  //~ error[witness-not-differentiable]: 'Chain' does not conform to 'Stage': 'run(_:)' needs '@differentiable(reverse)', because a public member does not inherit it from the requirement  //~ fix[unsafe]: Add '@differentiable(reverse)'
  public func run(_ x: Float) -> Float { x }  //~ note: this is the member
}
