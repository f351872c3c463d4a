import _Differentiation

struct Knot: Differentiable { var time: Double; var height: Double }  //~ note: 'Knot' is the closest declaration

func lerp(_ a: Float, _ b: Float, t: Float) -> Float { fatalError() }
func lerp(_ a: Double, _ b: Double, t: Double) -> Double { fatalError() }
func lerp(_ a: Knot, _ b: Knot, t: Double) -> Knot { fatalError() }  //~ note: 'lerp(_:_:t:)' is the closest declaration

func ease(in t: Double) -> Double { t }  //~ note: 'ease(in:)' matches
func ease(out t: Double) -> Double { t }  //~ note: 'ease(out:)' matches

func quantize(_ x: Double) -> Double { x }
func quantize(_ x: Double) -> Float { Float(x) }

func magnify<T: FloatingPoint>(_ x: T) -> T { x }  //~ note: 'magnify(_:)' matches
func magnify<T: BinaryFloatingPoint>(_ x: T) -> T { x }  //~ note: 'magnify(_:)' matches

@derivative(of: lerp, wrt: t)
func vjpLerp(_ a: Float, _ b: Float, t: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

@derivative(of: lerp, wrt: t)
func vjpLerp(_ a: Double, _ b: Double, t: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: lerp)
func vjpLerp(_ a: Knot, _ b: Knot, t: Double)
  -> (value: Knot, pullback: (Knot.TangentVector) -> (Knot.TangentVector, Knot.TangentVector, Double)) { fatalError() }

@derivative(of: lerp, wrt: t)  //~ error[original-mismatch]: 'lerp(_:_:t:)' cannot be the original of 'vjpLerp': its parameter 't' is 'Double', not 'Float'
func vjpLerp(_ a: Knot, _ b: Knot, t: Float) -> (value: Knot, pullback: (Knot.TangentVector) -> Float) { fatalError() }

@derivative(of: ease)  //~ error[original-ambiguous]: 2 declarations named 'ease' match this derivative; give the argument labels, as in 'of: ease(in:)'  //~ fix[display-only]: Write 'of: ease(in:)'
func vjpEase(in t: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: ease(out:))
func vjpEase(out t: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: ease(in:))
func jvpEase(_ t: Double) -> (value: Double, differential: (Double) -> Double) { fatalError() }

@derivative(of: ease(around:))  //~ error[original-not-found]: there is no function 'ease(around:)' in scope; the argument labels differ
func jvpEase(around t: Double) -> (value: Double, differential: (Double) -> Double) { fatalError() }

@derivative(of: quantize)
func vjpQuantizeNarrow(_ x: Double) -> (value: Float, pullback: (Float) -> Double) { fatalError() }

@derivative(of: quantize)
func vjpQuantizeWide(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: magnify)
func vjpMagnify<T: FloatingPoint & Differentiable>(_ x: T)
  -> (value: T, pullback: (T.TangentVector) -> T.TangentVector) { fatalError() }

@derivative(of: magnify)  //~ error[original-ambiguous]: 2 declarations named 'magnify' match this derivative; swiftc does not prefer the more specialized one, so rename one or relax this function's constraints
func jvpMagnify<T: BinaryFloatingPoint & Differentiable>(_ x: T)
  -> (value: T, differential: (T.TangentVector) -> T.TangentVector) { fatalError() }

@derivative(of: Knot)  //~ error[original-mismatch]: 'Knot' cannot be the original of 'vjpKnot': it is a type; for its initializer, write 'of: init' in an extension of it
func vjpKnot(time: Double, height: Double) -> (value: Knot, pullback: (Knot.TangentVector) -> (Double, Double)) { fatalError() }

struct Spline: Differentiable {
  var knots: [Knot]

  func height(at t: Double) -> Double { fatalError() }  //~ note: 'height(at:)' is the closest declaration
  func height(at index: Int) -> Double { fatalError() }

  @derivative(of: height(at:))
  func vjpHeight(at t: Double) -> (value: Double, pullback: (Double) -> (TangentVector, Double)) { fatalError() }

  @derivative(of: height(at:))
  func vjpHeight(at index: Int) -> (value: Double, pullback: (Double) -> TangentVector) { fatalError() }

  @derivative(of: quantize)  //~ error[original-not-found]: there is no member 'quantize' of 'Spline'; the derivative of a free function must be a free function too
  static func vjpQuantize(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }
}

@derivative(of: Spline.height(at:))  //~ error[original-mismatch]: 'height(at:)' cannot be the original of 'jvpSplineHeight': it is a member of 'Spline', so 'jvpSplineHeight' must be declared in an extension of 'Spline'
func jvpSplineHeight(_ spline: Spline, at t: Double)
  -> (value: Double, differential: (Spline.TangentVector, Double) -> Double) { fatalError() }

// options: --class-parameters values
