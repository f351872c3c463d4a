import _Differentiation

struct HeightField: Differentiable {
  var samples: [Float]
  var spacing: Float  //~ note: this is the property
  @noDerivative var columns: Int

  @differentiable(reverse)
  var mean: Float { fatalError() }  //~ note: 'mean' is the closest declaration

  @differentiable(reverse)  //~ error[result-not-differentiable]: the result of 'rows' cannot be differentiated, because 'Int' does not conform to 'Differentiable'
  var rows: Int { 0 }

  var peak: Float {
    @differentiable(reverse) get { fatalError() }
    @differentiable(reverse) set { fatalError() }
  }

  var origin: Float {
    get { spacing }
    @differentiable(reverse) _modify { yield &spacing }  //~ error[misplaced-attribute]: '@differentiable' is not allowed here; of the accessors, only 'get' and 'set' can be differentiated
  }

  @differentiable(reverse, wrt: self)
  subscript(row: Int, column: Int) -> Float { fatalError() }

  subscript(index: Int) -> Float {  //~ note: 'subscript(_:).set' is the closest declaration
    get { fatalError() }
    set { fatalError() }
  }

  @differentiable(reverse, wrt: (self, u))
  subscript(interpolating u: Float) -> Float { fatalError() }

  @derivative(of: mean)
  func vjpMean() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }

  @derivative(of: mean.set)  //~ error[original-mismatch]: 'mean' cannot be the original of 'vjpSetMean': it has no setter
  mutating func vjpSetMean(_ newValue: Float) -> (value: Void, pullback: (inout TangentVector) -> Float) { fatalError() }

  @derivative(of: peak.get)
  func vjpPeak() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }

  @derivative(of: peak.set)
  mutating func vjpSetPeak(_ newValue: Float) -> (value: Void, pullback: (inout TangentVector) -> Float) { fatalError() }

  @derivative(of: origin._modify)  //~ error[unsupported-accessor]: of the accessors of 'origin', only 'get' and 'set' can have a derivative
  mutating func vjpModifyOrigin(_ newValue: Float) -> (value: Void, pullback: (inout TangentVector) -> Float) { fatalError() }

  @derivative(of: spacing)  //~ error[stored-property-original]: 'spacing' is a stored property, whose derivative is built in; only a computed one can have its own
  func vjpSpacing() -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }

  @derivative(of: subscript(_:))
  func vjpElement(index: Int) -> (value: Float, pullback: (Float) -> TangentVector) { fatalError() }

  @derivative(of: subscript(_:).set)
  mutating func vjpSetElement(_ newValue: Float, index: Int)
    -> (value: Void, pullback: (inout TangentVector) -> Float) { fatalError() }

  @derivative(of: subscript(_:).set)  //~ error[original-mismatch]: 'subscript(_:).set' cannot be the original of 'jvpSetElement': a setter takes its new value first and the indices after it, so 'newValue' must come first  //~ fix[unsafe]: Move the new value first
  mutating func jvpSetElement(index: Int, _ newValue: Float)
    -> (value: Void, differential: (inout TangentVector, Float) -> Void) { fatalError() }

  @derivative(of: subscript(interpolating:))
  func vjpInterpolate(_ u: Float) -> (value: Float, pullback: (Float) -> (TangentVector, Float)) { fatalError() }
}

@differentiable(reverse)  //~ error[misplaced-attribute]: '@differentiable' is not allowed here; a global variable has no parameter to differentiate with respect to
var seaLevel: Float { 0 }

// options: --class-parameters values
