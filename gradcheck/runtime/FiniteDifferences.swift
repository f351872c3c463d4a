// Estimates directional derivatives of the original at one sample.

extension Gradcheck {
  /// The step sizes and tolerances for the least precise scalar type of a function.
  struct Precision {
    let epsilon: Double
    let steps: [Double]
    let relativeTolerance: Double
    let absoluteTolerance: Double

    init(epsilon: Double) {
      self.epsilon = max(epsilon, .ulpOfOne)
      if epsilon <= .ulpOfOne {
        (steps, relativeTolerance, absoluteTolerance) = ([0x1p-12, 0x1p-16], 1e-4, 1e-8)
      } else {
        (steps, relativeTolerance, absoluteTolerance) = ([0x1p-6, 0x1p-9], 1e-3, 100 * epsilon)
      }
    }

    var overflowThreshold: Double { epsilon > .ulpOfOne ? 1e32 : 1e300 }

    /// `scale` multiplies the absolute tolerance, for results of cancelling large terms.
    func getTolerance(_ a: Double, _ b: Double, scale: Double) -> Double {
      relativeTolerance * max(abs(a), abs(b)) + absoluteTolerance * max(scale, 1)
    }
  }

  struct Slope {
    let value: Double
    let uncertainty: Double
    /// Whether every evaluation gave exactly the same outputs.
    let isFlat: Bool

    /// False near a kink, a discontinuity or a pole, and where rounding dominates.
    var isReliable: Bool { uncertainty <= 0.01 * max(abs(value), 0.1) }
  }

  /// The original at one input, reduced to a scalar function by a random weight on each output.
  struct Linearization {
    /// The coordinates of the wrt parameters' tangents, concatenated in parameter order.
    typealias Direction = [Double]

    struct WrtParameter {
      let index: Int
      let space: TangentSpace
      let zeroTree: Tree
      let coordinates: Range<Int>
    }

    let probe: Probe
    let inputTrees: [Tree]
    let outputTrees: [Tree]
    let precision: Precision
    /// The largest absolute value among the inputs' scalars.
    let inputMagnitude: Double
    private(set) var wrtParameters: [WrtParameter] = []
    /// For each semantic result, the tangent that pairs with the weights.
    private(set) var cotangentTrees: [(space: TangentSpace, tree: Tree)] = []

    private let sample: Sample
    private let arguments: [Any]
    private let isRebuilt: [Bool]
    private let outputScalars: [Double]
    private var weights: [Double] = []

    var dimension: Int { wrtParameters.last?.coordinates.upperBound ?? 0 }

    /// Throws if the original throws or has no finite value at `sample`.
    init(_ probe: Probe, _ sample: Sample, _ random: inout Random) throws {
      self.probe = probe
      self.sample = sample
      arguments = try zip(probe.parameters, sample.trees).map { try $0.sampler.buildValue($1) }
      inputTrees = arguments.map { Tree(reflecting: $0) }
      isRebuilt = inputTrees.map { $0.containsObject }
      inputMagnitude = inputTrees.flatMap { $0.scalars }.reduce(0) { max($0, abs($1)) }
      let outputs = Values()
      try probe.callOriginal(Values(arguments), outputs)
      outputTrees = outputs.elements.map { Tree(reflecting: $0) }
      outputScalars = outputTrees.flatMap { $0.scalars }
      guard outputScalars.allSatisfy({ $0.isFinite }) else { throw RejectedSample() }
      precision = Precision(
        epsilon: (inputTrees + outputTrees).reduce(0) { max($0, $1.maxEpsilon) })

      for (index, parameter) in probe.parameters.enumerated() {
        guard let space = parameter.space else { continue }
        let tree = space.sampler.makeZeroTree(like: inputTrees[index])
        let coordinates = dimension..<dimension + tree.scalars.count
        wrtParameters.append(
          WrtParameter(index: index, space: space, zeroTree: tree, coordinates: coordinates))
      }
      for index in probe.outputs.indices {
        try chooseCotangent(outputIndex: index, outputs.elements[index], &random)
      }
    }

    /// Arguments for one call. Those that hold objects are built again, since calls mutate them.
    func makeArguments() throws -> Values {
      let values = Values(arguments)
      for index in arguments.indices where isRebuilt[index] {
        values.elements[index] = try probe.parameters[index].sampler.buildValue(sample.trees[index])
      }
      return values
    }

    func callOriginal(_ arguments: Values) throws -> [Any] {
      let outputs = Values()
      try probe.callOriginal(arguments, outputs)
      return outputs.elements
    }

    /// The tangent of `parameter` in `direction`, multiplied by `scale`.
    func makeTangent(_ parameter: WrtParameter, _ direction: Direction, scale: Double = 1) throws
      -> Any
    {
      let offset = parameter.coordinates.lowerBound
      return try parameter.space.sampler.buildValue(
        parameter.zeroTree.mapScalars { index, _ in scale * direction[offset + index] })
    }

    func makeCotangents(scale: Double = 1) throws -> [Any] {
      try cotangentTrees.map { try $0.space.sampler.buildValue($0.tree.mapScalars { scale * $1 }) }
    }

    /// Weights the stored scalars of an output, and derives the equivalent cotangent from the effect
    /// of `move(by:)`. A scalar that no tangent moves, such as a `@noDerivative` one, has no weight.
    private mutating func chooseCotangent(outputIndex: Int, _ output: Any, _ random: inout Random)
      throws
    {
      let scalars = outputTrees[outputIndex].scalars
      guard let space = probe.outputs[outputIndex].space else {
        weights += scalars.map { _ in 0 }
        return
      }
      // A weight of 1 or -1 would hide a linear map that ignores its argument or only keeps its sign.
      let candidates = scalars.map { _ in
        random.nextElement([2, -2.5, 3, -3.5, 1.5, -0.75, 2.25, -1.25, 0.5, -4, 1.75])
      }
      let zeroTree = space.sampler.makeZeroTree(like: outputTrees[outputIndex])
      let step = precision.steps[0]
      let isObject = outputTrees[outputIndex].containsObject
      func moveOutput(_ getOffset: (Int) -> Double) throws -> [Double] {
        let value = isObject ? try callOriginal(makeArguments())[outputIndex] : output
        let offset = try space.sampler.buildValue(
          zeroTree.mapScalars { index, _ in getOffset(index) })
        let moved = Tree(reflecting: space.move(value, offset)).scalars
        guard moved.count == scalars.count else { throw RejectedSample() }
        return moved
      }
      // One move by distinct offsets avoids a quadratic search for most types.
      func movesElementwise() throws -> Bool {
        guard zeroTree.scalars.count == scalars.count else { return false }
        return try moveOutput { Double($0 + 1) * step }.enumerated().allSatisfy { index, moved in
          abs(moved - scalars[index] - Double(index + 1) * step)
            <= min(precision.epsilon * abs(moved), step / 4)
        }
      }
      if try space.isElementwise || movesElementwise() {
        weights += candidates
        cotangentTrees.append((space, zeroTree.mapScalars { index, _ in candidates[index] }))
        return
      }
      var usedWeights = scalars.map { _ in 0.0 }
      var components = zeroTree.scalars
      for coordinate in components.indices {
        let upper = try moveOutput { $0 == coordinate ? step : 0 }
        let lower = try moveOutput { $0 == coordinate ? -step : 0 }
        for index in scalars.indices where upper[index] != lower[index] {
          let rate = (upper[index] - lower[index]) / (2 * step)
          let roundingError = precision.epsilon * (abs(scalars[index]) + step) / step
          guard roundingError < 0.25 else { throw RejectedSample() }
          let isInteger = abs(rate - rate.rounded()) <= roundingError
          components[coordinate] += candidates[index] * (isInteger ? rate.rounded() : rate)
          usedWeights[index] = candidates[index]
        }
      }
      weights += usedWeights
      cotangentTrees.append((space, zeroTree.mapScalars { index, _ in components[index] }))
    }

    /// The change of the weighted outputs at `distance` along `direction`. It is NaN if the original
    /// throws there or its outputs change their structure.
    func computeChange(_ direction: Direction, _ distance: Double) -> Double {
      do {
        let arguments = try makeArguments()
        for parameter in wrtParameters
        where direction[parameter.coordinates].contains(where: { $0 != 0 }) {
          let offset = try makeTangent(parameter, direction, scale: distance)
          arguments.elements[parameter.index] =
            parameter.space.move(arguments.elements[parameter.index], offset)
        }
        let scalars = try callOriginal(arguments).flatMap { Tree(reflecting: $0).scalars }
        guard scalars.count == outputScalars.count else { return .nan }
        return scalars.indices.reduce(0) { $0 + weights[$1] * (scalars[$1] - outputScalars[$1]) }
      } catch {
        return .nan
      }
    }

    /// Richardson extrapolation of the central differences at `step` and `2 * step`.
    func estimateSlope(_ direction: Direction, step: Double) -> Slope {
      let changes = [-2, -1, 1, 2].map { computeChange(direction, $0 * step) }
      let inner = (changes[2] - changes[1]) / (2 * step)
      let outer = (changes[3] - changes[0]) / (4 * step)
      // A kink at the sample leaves both central differences equal, but not the fourth difference.
      let fourthDifference = changes[0] + changes[3] - 4 * (changes[1] + changes[2])
      let squaredNorm = zip(weights, outputScalars).reduce(0) { $0 + $1.0 * $1.0 * $1.1 * $1.1 }
      let roundingError = precision.epsilon * squaredNorm.squareRoot()
      let uncertainty = abs(inner - outer) + (abs(fourthDifference) + roundingError) / step
      return Slope(
        value: (4 * inner - outer) / 3, uncertainty: uncertainty.isFinite ? uncertainty : .nan,
        isFlat: changes.allSatisfy { $0 == 0 })
    }
  }
}
