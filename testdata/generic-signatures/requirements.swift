// Implication through protocols, same types, concrete types and superclasses.
// options: --class-parameters values
import _Differentiation

func lanes<T: Hashable>(_ x: Float, tag: T) -> Float { fatalError() }
@derivative(of: lanes)
func vjpLanes<T: SIMDScalar>(_ x: Float, tag: T) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

func first<C: Collection>(_ c: C, _ x: C.Element) -> C.SubSequence.Iterator.Element { fatalError() }
@derivative(of: first)
func vjpFirst<C: Collection>(_ c: C, _ x: C.Element)
  -> (value: C.Element, pullback: (C.Element.TangentVector) -> C.Element.TangentVector.TangentVector)
where C.Element: Differentiable { fatalError() }
@derivative(of: first)
func jvpFirst<C: Collection>(_ c: C, _ x: Float) -> (value: Float, differential: (Float) -> Float)
where C.Element == Float { fatalError() }

func bound<T: Sequence, U>(_ t: T, _ x: T.Element, _ u: U) -> Float { fatalError() }
@derivative(of: bound, wrt: x)
func vjpBound<T, U: Differentiable>(_ t: T, _ x: U, _ u: U) -> (value: Float, pullback: (Float) -> U.TangentVector)
where T == [U] { fatalError() }

class Body<Scalar> {}
class Planet: Body<Float> {}
func orbit<T: Body<Float>>(_ body: T, _ x: Float) -> Float { fatalError() }  //~ note: 'orbit(_:_:)' is the closest declaration
@derivative(of: orbit)
func vjpOrbit<T: Planet>(_ body: T, _ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
@derivative(of: orbit)  //~ error[original-mismatch]: 'orbit(_:_:)' cannot be the original of 'jvpOrbit': it requires 'T: Body<Float>', which 'jvpOrbit' must require too
func jvpOrbit<T: Body<Double>>(_ body: T, _ x: Float) -> (value: Float, differential: (Float) -> Float) { fatalError() }
