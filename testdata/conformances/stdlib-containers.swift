import _Differentiation

extension Dictionary: @retroactive AdditiveArithmetic where Value: AdditiveArithmetic {
  public static var zero: Self { [:] }
  public static func + (lhs: Self, rhs: Self) -> Self { fatalError() }
  public static func - (lhs: Self, rhs: Self) -> Self { fatalError() }
}

extension Dictionary: @retroactive Differentiable where Value: Differentiable {
  public typealias TangentVector = [Key: Value.TangentVector]
  public mutating func move(by offset: TangentVector) { fatalError() }
}

@differentiable(reverse)
func totalMass(_ species: [String: Double]) -> Double { 0 }

@differentiable(reverse)  //~ error[nothing-to-differentiate]: 'totalCharge(_:)' has no differentiable parameter: for 'species', '[String: Int]' is differentiable only where 'Int: Differentiable', which does not hold
func totalCharge(_ species: [String: Int]) -> Double { 0 }

@differentiable(reverse)
func centroid(_ points: [SIMD3<Float>]) -> SIMD3<Float> { .zero }

@differentiable(reverse)  //~ warning[unmet-condition]: swiftc accepts this, but no derivative can flow through the result, because 'SIMD3<Int32>' is differentiable only where 'Int32: BinaryFloatingPoint', which does not hold
func voxel(containing point: SIMD3<Float>) -> SIMD3<Int32> { .zero }

@differentiable(reverse, wrt: readings)
func imputed(_ readings: [Double?], fallback: Double) -> [Double] { [] }

@differentiable(reverse, wrt: levels)  //~ error[parameter-not-differentiable]: 'levels' cannot be in 'wrt:', because 'Set<Double>' does not conform to 'Differentiable'
func spread(_ levels: Set<Double>) -> Double { 0 }

@differentiable(reverse, wrt: window)  //~ error[parameter-not-differentiable]: 'window' cannot be in 'wrt:', because 'ArraySlice<Double>' does not conform to 'Differentiable'
func movingAverage(_ window: ArraySlice<Double>) -> Double { 0 }

func trace(_ matrix: [[Double]]) -> Double { 0 }
func orZero(_ reading: Float?) -> Float { 0 }
func normalize(_ v: SIMD4<Double>) -> SIMD4<Double> { v }

@derivative(of: totalMass)
func vjpTotalMass(_ species: [String: Double]) -> (value: Double, pullback: (Double) -> [String: Double]) { fatalError() }

@derivative(of: trace)
func vjpTrace(_ matrix: [[Double]])
  -> (value: Double, pullback: (Double) -> Array<Array<Double>.DifferentiableView>.DifferentiableView) { fatalError() }

@derivative(of: trace)  //~ error[differential-type-mismatch]: the differential must have type '([[Double]].TangentVector) -> Double': its parameter is the tangent of 'matrix', which is '[[Double]].TangentVector', not '[[Double]].DifferentiableView'  //~ fix[unsafe]: Write '([[Double]].TangentVector) -> Double'
func jvpTrace(_ matrix: [[Double]])
  -> (value: Double, differential: (Array<[Double]>.DifferentiableView) -> Double) { fatalError() }  //~ note: the differential's type is written here

@derivative(of: orZero)  //~ error[pullback-type-mismatch]: the pullback must have type '(Float) -> Optional<Float>.TangentVector': its result is the tangent of 'reading', which is 'Optional<Float>.TangentVector', not 'Float?'; that type is not its own tangent  //~ fix[unsafe]: Write '(Float) -> Optional<Float>.TangentVector'
func vjpOrZero(_ reading: Float?) -> (value: Float, pullback: (Float) -> Float?) { fatalError() }  //~ note: the pullback's type is written here

@derivative(of: orZero)
func jvpOrZero(_ reading: Optional<Float>) -> (value: Float, differential: (Optional<Float>.TangentVector) -> Float) { fatalError() }

@derivative(of: normalize)
func vjpNormalize(_ v: SIMD4<Double>) -> (value: SIMD4<Double>, pullback: (SIMD4<Double>) -> SIMD4<Double>) { fatalError() }

extension Array where Element: Differentiable {
  func rolled(by shift: Int) -> [Element] { self }

  @derivative(of: rolled)
  func vjpRolled(by shift: Int) -> (value: [Element], pullback: (TangentVector) -> TangentVector) { fatalError() }

  @derivative(of: rolled)  //~ error[differential-type-mismatch]: the differential must have type '(TangentVector) -> TangentVector': its parameter is the tangent of 'self', which is 'TangentVector', not '[Element.TangentVector]'  //~ fix[unsafe]: Write '(TangentVector) -> TangentVector'
  func jvpRolled(by shift: Int)
    -> (value: [Element], differential: ([Element.TangentVector]) -> [Element.TangentVector]) { fatalError() }  //~ note: the differential's type is written here

  @usableFromInline
  @derivative(of: subscript(_:).set)
  mutating func vjpStore(_ newValue: Element, index: Int)
    -> (value: Void, pullback: (inout TangentVector) -> Element.TangentVector) { fatalError() }
}

extension Dictionary where Value: Differentiable {
  @usableFromInline
  @derivative(of: subscript(_:))
  func vjpLookup(key: Key) -> (value: Value?, pullback: (Optional<Value>.TangentVector) -> TangentVector) { fatalError() }
}

// options: --class-parameters values
