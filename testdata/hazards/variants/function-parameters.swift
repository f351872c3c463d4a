import _Differentiation

public typealias Curve = @differentiable(reverse) (Double) -> Double

@differentiable(reverse)
public func square(_ x: Double) -> Double { x * x }

public enum Curves {
  public static let line: Curve = { $0 }

  @differentiable(reverse)
  public static func cube(_ x: Double) -> Double { x * x * x }  //~ note: this is the method  //~ note: this is the method

  public static func bare(_ curve: Curve = cube) {}  //~ warning[default-argument]: clients cannot reach the derivative of a method in a default argument, so building this module or a client fails; name a public global '@differentiable' function
}

public func method(_ curve: Curve = Curves.cube) {}  //~ warning[default-argument]: clients cannot reach the derivative of a method in a default argument, so building this module or a client fails; name a public global '@differentiable' function
public func global(_ curve: Curve = square) {}
public func constant(_ curve: Curve = Curves.line) {}
func hidden(_ curve: Curve = { $0 }) {}
struct Hidden { public func member(_ curve: Curve = { $0 }) {} }

protocol Scalar: Differentiable where TangentVector == Double {}

func byProtocol<T: Scalar>(_ f: @differentiable(reverse) (T) -> Double, _ x: T) -> Double { gradient(at: x, of: f) }  //~ warning[tangent-pinned]: differentiating 'f' gives garbage or crashes in every build, because 'T' is generic and its tangent is fixed to 'Double'; drop that requirement and use 'T.TangentVector'  //~ note: it is differentiated here

func inResult<T: Differentiable>(_ f: @differentiable(reverse) (Double) -> T) -> Double where T.TangentVector == Double {  //~ warning[tangent-pinned]: differentiating 'f' gives garbage or crashes in every build, because 'T' is generic and its tangent is fixed to 'Double'; drop that requirement and use 'T.TangentVector'
  pullback(at: 1.0) { f($0) }(1)  //~ note: it is differentiated here
}

func onlyCalled<T: Scalar>(_ f: @differentiable(reverse) (T) -> Double, _ x: T) -> Double { f(x) }

func ownTangent<T: Differentiable>(_ f: @differentiable(reverse) (T) -> Double, _ x: T) -> T where T.TangentVector == T {
  gradient(at: x, of: f)
}
