import _Differentiation

struct Flux: Differentiable, AdditiveArithmetic {
  var east: Double
  var north: Double
}

struct Cell: Differentiable { var pressure: Double }

func divergence(_ flux: Flux) -> Double { fatalError() }
func weighted(_ weight: Double, _ flux: Flux) -> Flux { fatalError() }
func combine(_ east: Double, _ north: Double) -> Flux { fatalError() }
func replicate(_ value: Double, count: Int) -> Double { fatalError() }  //~ note: 'replicate(_:count:)' is the closest declaration
func gauge(_ cell: Cell) -> Double { fatalError() }
func fill(_ pressure: Double) -> Cell { fatalError() }

@transpose(of: divergence, wrt: 0)
func transposeDivergence(_ seed: Double) -> Flux { fatalError() }

@transpose(of: weighted, wrt: 1)
func transposeWeighted(_ weight: Double, _ seed: Flux) -> Flux { fatalError() }

@transpose(of: weighted, wrt: 0)
func adjointWeight(_ flux: Flux, _ seed: Flux) -> Double { fatalError() }

@transpose(of: combine, wrt: (0, 1))
func transposeCombine(_ seed: Flux) -> (Double, Double) { fatalError() }

@transpose(of: combine, wrt: (1, 0))  //~ error[wrt-out-of-order]: 'wrt:' must list parameters once each, in the order in which they are declared; write 'wrt: (0, 1)'  //~ fix[display-only]: Write 'wrt: (0, 1)'
func transposeAssembly(_ seed: Flux) -> (Double, Double) { fatalError() }

@transpose(of: replicate, wrt: 0)
func transposeReplicate(count: Int, _ seed: Double) -> Double { fatalError() }

@transpose(of: replicate, wrt: 0)  //~ error[original-mismatch]: 'replicate(_:count:)' cannot be the original of 'transposeReplicate': its parameter 'count' is 'Int', not 'Double'
func transposeReplicate(_ seed: Double, count: Float) -> Double { fatalError() }

@transpose(of: gauge, wrt: 0)  //~ error[not-linear]: a parameter in 'wrt:' must be its own 'TangentVector' to be transposed, but the tangent of 'Cell' is 'Cell.TangentVector'
func transposeGauge(_ seed: Double) -> Cell { fatalError() }

@transpose(of: fill, wrt: 0)  //~ error[not-linear]: the original's result must be its own 'TangentVector' to be transposed, but the tangent of 'Cell' is 'Cell.TangentVector'
func transposeFill(_ seed: Cell) -> Double { fatalError() }

@transpose(of: divergence)  //~ error[nothing-to-differentiate]: 'divergence' has no differentiable parameter: '@transpose' infers nothing, so list the indices in 'wrt:'
func adjointDivergence(_ seed: Double) -> Flux { fatalError() }

extension Flux {
  func curl() -> Double { fatalError() }
  func advected(by speed: Double) -> Flux { fatalError() }
  static func uniform(_ speed: Double) -> Flux { fatalError() }  //~ note: this is the original

  @transpose(of: curl, wrt: self)
  static func adjointCurl(_ seed: Double) -> Flux { fatalError() }

  @transpose(of: curl, wrt: self)  //~ error[transpose-of-self]: a transpose with respect to 'self' must be 'static' and return 'Flux' first
  func transposeCurl(_ seed: Double) -> Flux { fatalError() }

  @transpose(of: advected, wrt: 0)
  func transposeAdvected(_ seed: Flux) -> Double { fatalError() }

  @transpose(of: advected, wrt: (self, 0))
  static func adjointAdvected(_ seed: Flux) -> (Flux, Double) { fatalError() }

  @transpose(of: uniform, wrt: 0)
  static func transposeUniform(_ seed: Flux) -> Double { fatalError() }

  @transpose(of: uniform, wrt: 0)  //~ error[static-mismatch]: 'uniform(_:)' is static, so 'adjointUniform' must be 'static'  //~ fix[unsafe]: Add 'static'
  func adjointUniform(_ seed: Flux) -> Double { fatalError() }

  @transpose(of: init(east:north:), wrt: (0, 1))
  static func adjointInit(_ seed: Flux) -> (Double, Double) { fatalError() }
}

// options: --class-parameters values
