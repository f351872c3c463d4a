// An extension of a generic type alias has the alias's requirements.
import _Differentiation

struct Box<Content> { var content: Content }
struct Pair<First, Second> {}
typealias SmoothBox<Content: Differentiable> = Box<Content>
typealias SelfTangentBox<Content> = Box<Content>
where Content: Differentiable, Content.TangentVector == Content
typealias PlainBox<Content> = Box<Content>
typealias UnboundBox = SmoothBox
typealias FloatBox = Box<Float>
typealias SmoothArray<Element: Differentiable> = [Element]
typealias RenamedBox<Value: Differentiable> = Box<Value>
typealias SwappedPair<Second: Differentiable, First> = Pair<First, Second>
typealias FloatPair<Second: Differentiable> = Pair<Float, Second>
typealias ArrayBox<Content: Differentiable> = Box<[Content]>
enum Namespace { typealias SmoothBox<Content: Differentiable> = Box<Content> }

extension SmoothBox {
  @differentiable(reverse, wrt: value) func forward(_ value: Content) -> Content { value }
  func copy(_ value: Content) -> Content { value }
  @derivative(of: copy)
  func vjpCopy(_ value: Content) -> (value: Content, pullback: (Content.TangentVector) -> Content.TangentVector) { fatalError() }
}
extension SelfTangentBox {
  func clone(_ value: Content) -> Content { value }
  @derivative(of: clone)
  func vjpClone(_ value: Content) -> (value: Content, pullback: (Content) -> Content) { fatalError() }
}
extension PlainBox {
  @differentiable(reverse, wrt: value) func plain(_ value: Content.TangentVector) -> Float { 0 }  //~ error[unknown-type]: 'Content' has no member type 'TangentVector', because 'Content' does not conform to 'Differentiable'; add 'where Content: Differentiable'  //~ fix[unsafe]: Require 'Content: Differentiable'
}
extension UnboundBox {
  @differentiable(reverse, wrt: value) func unbound(_ value: Content.TangentVector) -> Float { 0 }
}
extension FloatBox {
  @differentiable(reverse, wrt: value) func concrete(_ value: Content.TangentVector) -> Float { 0 }
}
extension SmoothArray {
  @differentiable(reverse, wrt: value) func sugared(_ value: Element.TangentVector) -> Float { 0 }
}
extension RenamedBox {
  @differentiable(reverse, wrt: value) func renamed(_ value: Content.TangentVector) -> Float { 0 }
}
extension SwappedPair {
  @differentiable(reverse, wrt: value) func takeFirst(_ value: First.TangentVector) -> Float { 0 }  //~ error[unknown-type]: 'First' has no member type 'TangentVector', because 'First' does not conform to 'Differentiable'; add 'where First: Differentiable'  //~ fix[unsafe]: Require 'First: Differentiable'
  @differentiable(reverse, wrt: value) func takeSecond(_ value: Second.TangentVector) -> Float { 0 }  //~ error[unknown-type]: 'Second' has no member type 'TangentVector', because 'Second' does not conform to 'Differentiable'; add 'where Second: Differentiable'  //~ fix[unsafe]: Require 'Second: Differentiable'
}
extension FloatPair {
  @differentiable(reverse, wrt: value) func takeFloat(_ value: First.TangentVector) -> Float { 0 }  //~ error[unknown-type]: 'First' has no member type 'TangentVector', because 'First' does not conform to 'Differentiable'; add 'where First: Differentiable'  //~ fix[unsafe]: Require 'First: Differentiable'
  @differentiable(reverse, wrt: value) func takeOther(_ value: Second.TangentVector) -> Float { 0 }  //~ error[unknown-type]: 'Second' has no member type 'TangentVector', because 'Second' does not conform to 'Differentiable'; add 'where Second: Differentiable'  //~ fix[unsafe]: Require 'Second: Differentiable'
}
extension ArrayBox {
  @differentiable(reverse, wrt: value) func nested(_ value: Content.TangentVector) -> Float { 0 }  //~ error[unknown-type]: 'Content' has no member type 'TangentVector', because 'Content' does not conform to 'Differentiable'; add 'where Content: Differentiable'  //~ fix[unsafe]: Require 'Content: Differentiable'
}
extension Namespace.SmoothBox {
  @differentiable(reverse, wrt: value) func qualified(_ value: Content.TangentVector) -> Float { 0 }
}
extension SmoothBox<Double> {
  @differentiable(reverse, wrt: value) func bound(_ value: Content.TangentVector) -> Float { 0 }
}
extension FloatPair<Double> {
  @differentiable(reverse, wrt: value) func boundFirst(_ value: First.TangentVector) -> Float { 0 }
}
