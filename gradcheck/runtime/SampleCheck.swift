// Compares the derivatives of a probe with its original at one sample.

extension Gradcheck {
  struct Sample {
    /// One for each parameter.
    var trees: [Tree]
    /// Seeds the cotangent and the directions.
    let seed: UInt64
    /// Whether the scalars are special values, at which ties and singularities are likely.
    var isBoundary: Bool
  }

  /// What the worker process is executing, to which a trap or a timeout is attributed.
  enum Phase: Int {
    case original, derivative, linearMap, zeroTangent, move
  }

  struct Finding: Error {
    /// The diagnostic code.
    var code: String
    /// Identifies the failed check, which shrinking must preserve.
    var check: String
    var message: String
    var cause = ""
    /// The actual value divided by the expected one, for a mismatch of a linear map.
    var ratio = Double.nan
  }

  /// Thrown when no sample of the probe can be checked.
  struct UnsupportedProbe: Error {
    let reason: String
  }

  struct SampleCheck {
    typealias Direction = Linearization.Direction

    /// Above this dimension, a sample is checked along random directions and not each coordinate.
    static let maxExhaustiveDimension = 8

    private let probe: Probe
    private let worker: Worker
    /// Whether to check every coordinate and record the input, for a report.
    private let isDetailed: Bool
    private let point: Linearization
    /// The directions along which the original is smooth, with their slopes.
    private var slopes: [(direction: Direction, slope: Slope)] = []
    private var isSmooth = true

    var dimension: Int { point.dimension }

    /// The indices of the wrt parameters whose tangents have at least one coordinate.
    var nonemptyParameters: [Int] {
      point.wrtParameters.filter { !$0.coordinates.isEmpty }.map { $0.index }
    }

    /// The indices of the parameters that some reliable finite difference has perturbed.
    var coveredParameters: [Int] {
      guard point.cotangentTrees.contains(where: { $0.tree.firstNonzeroPath != nil }) else {
        return []
      }
      return point.wrtParameters.filter { parameter in
        slopes.contains { $0.direction[parameter.coordinates].contains { $0 != 0 } }
      }.map { $0.index }
    }

    /// Evaluates the original. Throws `RejectedSample` if it is not differentiable at `sample`.
    init(_ probe: Probe, _ sample: Sample, _ worker: Worker, isDetailed: Bool) throws {
      self.probe = probe
      self.worker = worker
      self.isDetailed = isDetailed
      worker.enter(.original)
      var random = Random(state: sample.seed)
      point = try Linearization(probe, sample, &random)
      try verifyAssumptions()

      let denseDirection = (0..<dimension).map { _ in random.nextElement([1, -1, 0.5, -0.5]) }
      var directions: [Direction] = []
      if isDetailed || dimension <= Self.maxExhaustiveDimension {
        directions = (0..<dimension).map(makeUnitDirection)
        if sample.isBoundary && dimension > 1 { directions.append(denseDirection) }
      } else {
        directions = [makeUnitDirection(random.nextInt(below: dimension)), denseDirection]
      }
      for direction in directions {
        worker.enter(.original)
        let slope = point.estimateSlope(direction, step: point.precision.steps[0])
        if slope.isReliable { slopes.append((direction, slope)) } else { isSmooth = false }
        // At a tie, a partial derivative can exist although the function is not differentiable.
        if sample.isBoundary && !isSmooth { throw RejectedSample() }
      }
      if dimension > 0 && slopes.isEmpty { throw RejectedSample() }
    }

    private func makeUnitDirection(_ coordinate: Int) -> Direction {
      (0..<dimension).map { $0 == coordinate ? 1 : 0 }
    }

    private func verifyAssumptions() throws {
      guard findOutputDifference(try point.callOriginal(point.makeArguments())) == nil else {
        throw UnsupportedProbe(reason: "two calls with equal arguments return different values")
      }
      let tangents =
        point.cotangentTrees
        + point.wrtParameters.filter { !$0.space.isElementwise }.map { ($0.space, $0.zeroTree) }
      for (space, zeroTree) in tangents where !space.isElementwise {
        let tree = zeroTree.mapScalars { index, _ in Double(index + 2) }
        let tangent = try space.sampler.buildValue(tree)
        guard Tree(reflecting: tangent).scalars.filter({ $0 != 0 }).sorted() == tree.scalars else {
          throw UnsupportedProbe(
            reason: "the initializer of '\(type(of: tangent))' does not store its arguments "
              + "unchanged; declare a memberwise initializer")
        }
      }
    }

    /// Throws the first finding whose code is not ignored.
    func checkRoutes() throws {
      if isDetailed {
        let inputs = zip(probe.parameters, point.inputTrees).map { "\($0.name) = \($1.text)" }
        worker.record("input", inputs.joined(separator: ", "))
      }
      for (route, call) in probe.routes {
        worker.enter(.original)
        let arguments = try point.makeArguments()
        let outputs = Values()
        worker.enter(.derivative, route)
        let linearMap: LinearMap
        do {
          linearMap = try call(arguments, outputs)
        } catch {
          try report(
            "derivative-trap", "throw",
            "\(route.derivativeName) throws '\(error)' where the original returns")
          continue
        }
        if let difference = findOutputDifference(outputs.elements) {
          try report("wrong-value", "value", "\(route.derivativeName) gives \(difference)")
        }
        let apply = { (tangents: [Any], phase: Phase) -> [Any] in
          let results = Values()
          worker.enter(phase, route)
          linearMap(Values(tangents), results)
          return results.elements
        }
        try checkLinearMap(route, apply)
        if isSmooth { try checkZeroTangent(route, apply) }
      }
    }

    private func report(_ code: String, _ check: String, _ message: String) throws {
      if !probe.ignoredCodes.contains(code) {
        throw Finding(code: code, check: check, message: message)
      }
    }

    /// Describes the first output that differs from the original's, or returns nil.
    private func findOutputDifference(_ outputs: [Any]) -> String? {
      let scale = point.inputMagnitude * point.inputMagnitude
      // The compiler route returns only the semantic results, which come first.
      for (index, expected) in point.outputTrees.prefix(outputs.count).enumerated() {
        let actual = Tree(reflecting: outputs[index])
        let isEqual = expected.matches(actual) {
          $1.isFinite && abs($0 - $1) <= point.precision.getTolerance($0, $1, scale: scale)
        }
        if !isEqual {
          return
            "\(actual.text) for \(probe.outputs[index].name), but the original gives \(expected.text)"
        }
      }
      return nil
    }

    private func checkZeroTangent(_ route: Route, _ apply: ([Any], Phase) -> [Any]) throws {
      let spaces =
        route == .differential
        ? point.wrtParameters.map { $0.space } : point.cotangentTrees.map { $0.space }
      if isDetailed {
        worker.record("tangent", route == .differential ? "tangent: .zero" : "cotangent: .zero")
      }
      let results = apply(spaces.map { $0.makeZero() }, .zeroTangent).map { Tree(reflecting: $0) }
      if results.contains(where: { $0.firstNonzeroPath != nil }) {
        try report(
          "wrong-gradient", "zero",
          "\(route.linearMapName) maps a zero tangent to \(Self.printTrees(results))")
      }
    }

    private static func printTrees(_ trees: [Tree]) -> String {
      trees.count == 1 ? trees[0].text : "(\(trees.map { $0.text }.joined(separator: ", ")))"
    }

    /// The slope along each direction according to the linear map, whose argument is multiplied by
    /// `scale`, and the largest scalar that the linear map returned.
    private func computeActualSlopes(
      _ route: Route, _ apply: ([Any], Phase) -> [Any], scale: Double
    )
      throws -> (slopes: [Double], magnitude: Double)
    {
      var magnitude = 0.0
      func reflect(_ values: [Any]) -> [Tree] { values.map { Tree(reflecting: $0) } }
      func applyAndMove(_ tangents: [Any]) throws -> [Tree] {
        if isDetailed && scale == 1 {
          let name = route == .differential ? "tangent" : "cotangent"
          worker.record("tangent", "\(name): \(Self.printTrees(reflect(tangents)))")
        }
        let results = apply(tangents, .linearMap)
        let trees = reflect(results)
        for scalar in trees.flatMap({ $0.scalars }) where scalar.isFinite {
          magnitude = max(magnitude, abs(scalar))
        }
        guard route != .differential, isSmooth, scale == 1 else { return trees }
        if isDetailed { worker.record("gradient", Self.printTrees(trees)) }
        worker.enter(.original)
        let arguments = try point.makeArguments().elements
        worker.enter(.move, route)
        for (parameter, gradient) in zip(point.wrtParameters, results) {
          _ = parameter.space.move(arguments[parameter.index], gradient)
        }
        return trees
      }
      func makeTangents(_ direction: Direction, _ scale: Double) throws -> [Any] {
        worker.enter(.original)
        return try point.wrtParameters.map { try point.makeTangent($0, direction, scale: scale) }
      }
      func pair(_ lhs: [Tree], _ rhs: [Tree]) -> Double {
        zip(lhs, rhs).reduce(0) { $0 + $1.0.computeInnerProduct($1.1) }
      }

      worker.enter(.original)
      if route == .differential {
        let cotangents = reflect(try point.makeCotangents())
        let actual = try slopes.map {
          pair(cotangents, try applyAndMove(makeTangents($0.direction, scale)))
        }
        return (actual, magnitude)
      }
      let gradients = try applyAndMove(point.makeCotangents(scale: scale))
      return (
        try slopes.map { pair(reflect(try makeTangents($0.direction, 1)), gradients) }, magnitude
      )
    }

    private func checkLinearMap(_ route: Route, _ apply: ([Any], Phase) -> [Any]) throws {
      let (actual, magnitude) = try computeActualSlopes(route, apply, scale: 1)
      if probe.ignoredCodes.contains("wrong-gradient") { return }
      worker.enter(.original)
      guard let index = slopes.indices.first(where: { isMismatch($0, actual[$0], magnitude) })
      else {
        return
      }
      let (direction, slope) = slopes[index]
      let (parameterName, component) = try describeDirection(direction)
      var finding = Finding(
        code: "wrong-gradient", check: "slope \(parameterName)",
        message:
          "\(route.linearMapName) gives \(formatNumber(actual[index], digitCount: 6)) for \(component), "
          + "but finite differences give \(formatNumber(slope.value, digitCount: 6, uncertainty: slope.uncertainty))",
        ratio: actual[index] / slope.value)
      if isDetailed {
        if route == .differential {
          let weights = try point.makeCotangents().map { Tree(reflecting: $0) }
          worker.record(
            "tangent",
            "tangent: 1 for \(component); the result is weighted by cotangent \(Self.printTrees(weights))"
          )
        }
        let doubled = try computeActualSlopes(route, apply, scale: 2).slopes
        finding.cause = try findCause(index, actual, doubled: doubled[index], route)
      }
      throw finding
    }

    private func isMismatch(_ index: Int, _ actual: Double, _ magnitude: Double) -> Bool {
      // A singularity along one coordinate can make the other components NaN too.
      if !actual.isFinite && !isSmooth { return false }
      let (direction, coarse) = slopes[index]
      // The true derivative, or a product on the way to it, may not be representable.
      if !actual.isFinite && abs(coarse.value) > point.precision.overflowThreshold { return false }
      func exceedsTolerance(_ slope: Slope) -> Bool {
        guard actual.isFinite else { return true }
        let tolerance = point.precision.getTolerance(actual, slope.value, scale: magnitude)
        return abs(actual - slope.value) > 4 * slope.uncertainty + tolerance
      }
      guard exceedsTolerance(coarse) else { return false }
      let fine = point.estimateSlope(direction, step: point.precision.steps[1])
      guard fine.uncertainty.isFinite, exceedsTolerance(fine) else { return false }
      // Estimates that disagree with each other measure rounding inside the original.
      if abs(coarse.value - fine.value) > abs(actual - coarse.value) / 4 { return false }
      guard coarse.isFlat else { return true }
      // So does a flat region that ends nearby on both sides: a nearly saturated intermediate value
      // changes in steps.
      let distance = max(0.25, point.inputMagnitude / 8)
      return [-distance, distance].contains { point.computeChange(direction, $0) == 0 }
    }

    private func describeDirection(_ direction: Direction) throws -> (
      parameter: String, component: String
    ) {
      let coordinates = direction.indices.filter { direction[$0] != 0 }
      guard coordinates.count == 1 else { return ("", "a random direction") }
      let parameter = point.wrtParameters.first { $0.coordinates.contains(coordinates[0]) }!
      let name = probe.parameters[parameter.index].name
      let path = Tree(reflecting: try point.makeTangent(parameter, direction)).firstNonzeroPath
      return (name, "'\(name)\(path ?? "")'")
    }

    /// `doubled` is the actual slope at `index` for twice the tangent.
    private func findCause(_ index: Int, _ actual: [Double], doubled: Double, _ route: Route) throws
      -> String
    {
      func areClose(_ a: Double, _ b: Double) -> Bool { abs(a - b) <= 2e-3 * max(abs(a), abs(b)) }
      let argument = route == .differential ? "tangent" : "cotangent"
      let (value, expected) = (actual[index], slopes[index].slope.value)
      if !value.isFinite { return "an intermediate value divides by zero or overflows" }
      if value == 0 { return "this component is missing" }
      if doubled == value { return "the \(argument) is ignored" }
      if !areClose(doubled, 2 * value) { return "a term is not linear in the \(argument)" }
      if areClose(value, -expected) { return "the sign is reversed" }
      for other in slopes.indices where other != index && areClose(value, slopes[other].slope.value)
      {
        let component = try describeDirection(slopes[other].direction).component
        if areClose(actual[other], expected) {
          return "this component is swapped with \(component)"
        }
        if !areClose(actual[other], value) { return "this value belongs to \(component)" }
      }
      return ""
    }
  }
}
