import _Differentiation

func huber(_ error: Float, delta: Float) -> Float { fatalError() }
func hinge(_ score: Double, label: Int) -> Double { fatalError() }
func logCosh(_ error: Double) -> Double { fatalError() }
func quantile(_ error: Double, tau: Float) -> Double { fatalError() }
func crossEntropy(_ logits: [Float], target: Int) -> Float { fatalError() }
func accuracy(_ logits: [Float], target: Int) -> Bool { fatalError() }

@derivative(of: huber)  //~ note: the other attribute is here
func vjpHuber(_ error: Float, delta: Float) -> (value: Float, pullback: (Float) -> (Float, Float)) { fatalError() }

@derivative(of: huber)
func jvpHuber(_ error: Float, delta: Float) -> (value: Float, differential: (Float, Float) -> Float) { fatalError() }

@derivative(of: huber, wrt: error)
func vjpHuberError(_ error: Float, delta: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

@derivative(of: huber(_:delta:), wrt: (0, 1))  //~ error[duplicate-derivative]: 'huber(_:delta:)' already has a pullback with respect to '(e, d)', whatever the generic constraints; keep one of them
func vjpHuberFused(_ e: Float, delta d: Float) -> (value: Float, pullback: (Float) -> (Float, Float)) { fatalError() }

@derivative(of: hinge)
func vjpHinge(_ score: Double, label: Int) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: hinge)  //~ error[differential-type-mismatch]: the differential must have type '(Double) -> Double': it must take 1 value, for 'score', but takes 2; 'label' is excluded, because 'Int' does not conform to 'Differentiable'  //~ fix[unsafe]: Write '(Double) -> Double'
func jvpHinge(_ score: Double, label: Int) -> (value: Double, differential: (Double, Int) -> Double) { fatalError() }  //~ note: the differential's type is written here

@derivative(of: logCosh)  //~ error[result-not-pair]: a derivative returns '(value: ..., pullback: ...)' or '(value: ..., differential: ...)', but 'vjpLogCoshFused' returns 'Double'
func vjpLogCoshFused(_ error: Double) -> Double { fatalError() }

@derivative(of: logCosh)
func vjpLogCosh(_ residual: Double) -> (value: Double, pullback: (_ seed: Double) -> Double) { fatalError() }

@derivative(of: logCosh)  //~ error[wrong-value-label]: the first element of a derivative's result must be labelled 'value:'  //~ fix[unsafe]: Label it 'value:'
func jvpLogCosh(_ error: Double) -> (result: Double, differential: (Double) -> Double) { fatalError() }

@derivative(of: quantile)
func vjpQuantile(_ error: Double, tau: Float) -> (value: Double, pullback: (Double) -> (Double, Float)) { fatalError() }

@derivative(of: quantile, wrt: tau)  //~ error[wrong-linear-map-label]: the second element of a derivative's result must be labelled 'pullback:' or 'differential:'  //~ fix[unsafe]: Label it 'pullback:'
func vjpQuantileLevel(_ error: Double, tau: Float) -> (value: Double, gradient: (Double) -> Float) { fatalError() }

@derivative(of: quantile, wrt: level)
func jvpQuantileLevel(_ error: Double, at level: Float) -> (value: Double, differential: (Float) -> Double) { fatalError() }

@derivative(of: crossEntropy)
func vjpCrossEntropy(_ logits: [Float], target: Int)
  -> (value: Float, pullback: (Float) -> Array<Float>.TangentVector) { fatalError() }

@derivative(of: crossEntropy)  //~ error[differential-type-mismatch]: the differential must have type '([Float].TangentVector) -> Float': its parameter is the tangent of 'logits', which is '[Float].TangentVector', not '[Float]'; that type is not its own tangent  //~ fix[unsafe]: Write '([Float].TangentVector) -> Float'
func jvpCrossEntropy(_ logits: [Float], target: Int)
  -> (value: Float, differential: ([Float]) -> Float) { fatalError() }  //~ note: the differential's type is written here

@derivative(of: accuracy)  //~ error[result-not-differentiable]: the result of 'accuracy(_:target:)' cannot be differentiated, because 'Bool' does not conform to 'Differentiable'
func vjpAccuracy(_ logits: [Float], target: Int)
  -> (value: Bool, pullback: (Bool) -> [Float].TangentVector) { fatalError() }

func focal(_ p: Float, gamma: Float) -> Float { fatalError() }

@derivative(of: focal, wrt: p)
func vjpFocal(_ p: Float, gamma: Float) -> (value: Float, pullback: (Float.TangentVector) -> (Float)) { fatalError() }

@derivative(of: focal, wrt: 1)
func vjpFocalGamma(_ p: Float, gamma: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

// options: --class-parameters values
