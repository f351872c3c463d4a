// Searches the samples of a probe for a failure, and shrinks the failing input.

extension Gradcheck {
  public struct Options {
    /// Nil selects the default count, which decreases for inputs with many scalars.
    let sampleCount: Int?
    let seed: UInt64
    let timeout: UInt32

    public init(sampleCount: Int?, seed: UInt64, timeout: UInt32) {
      self.sampleCount = sampleCount
      self.seed = seed
      self.timeout = timeout
    }
  }

  public struct Outcome {
    /// "passed", "unverified" or a diagnostic code.
    public let status: String
    public var message = ""
    public var notes: [String] = []
  }

  public static func check(_ probe: Probe, _ options: Options) -> Outcome {
    Search(probe: probe, options: options, worker: Worker(timeout: options.timeout)).run()
  }

  /// The entry point of a test executable, whose arguments are the sample count or 0, the seed, the
  /// timeout, the shard index and the shard count.
  public struct Runner {
    private let arguments = CommandLine.arguments.dropFirst().map { UInt64($0)! }

    public init() {}

    /// Prints one line of tab-separated fields, if the probe belongs to this shard.
    public func run(_ index: UInt64, _ makeProbe: () -> Probe) {
      guard index % arguments[4] == arguments[3] else { return }
      let options = Options(
        sampleCount: arguments[0] == 0 ? nil : Int(arguments[0]), seed: arguments[1],
        timeout: UInt32(arguments[2]))
      let outcome = check(makeProbe(), options)
      let fields = (["\(index)", outcome.status, outcome.message] + outcome.notes).map { field in
        String(String.UnicodeScalarView(field.unicodeScalars.map { $0.value < 0x20 ? " " : $0 }))
      }
      writeText("\ngradcheck-result\t\(fields.joined(separator: "\t"))\n", to: 1)
    }
  }

  fileprivate struct Search {
    static let defaultSampleCount = 256
    /// By default, the search ends once it has reached both of these counts.
    static let sufficientSampleCount = 48
    static let sufficientCoordinateCount = 2048
    static let minConclusiveCount = 4
    static let maxTimeoutCount = 2
    static let maxShrinkAttempts = 48

    let probe: Probe
    let options: Options
    let worker: Worker

    /// A finding, and the records that describe its input.
    struct Failure {
      var finding: Finding
      let records: [String: String]
    }

    func makeSample(_ index: Int) -> Sample {
      var random = Random(state: options.seed)
      for byte in probe.name.utf8 { random.state = random.nextBits() ^ UInt64(byte) }
      random.state = random.nextBits() ^ UInt64(index)
      // The last sample of each cycle draws a distribution for each parameter.
      let distributions = Distribution.allCases
      let position = index % (distributions.count + 1)
      let isIrregular = random.nextInt(below: 3) == 0
      let length = isIrregular ? random.nextInt(below: 5) : 1 + random.nextInt(below: 5)
      var source = Source(
        random: random, distribution: .small, length: length, isIrregular: isIrregular)
      var isBoundary = false
      let trees = probe.parameters.map { parameter in
        source.distribution =
          position < distributions.count
          ? distributions[position] : source.random.nextElement(distributions)
        isBoundary = isBoundary || source.distribution == .boundary
        return parameter.sampler.generateTree(&source)
      }
      return Sample(trees: trees, seed: source.random.nextBits(), isBoundary: isBoundary)
    }

    func run() -> Outcome {
      let sampleCount = options.sampleCount ?? Self.defaultSampleCount
      let deadline = getMonotonicSeconds() + 6 * Int(options.timeout)
      var timeoutCount = 0
      var rejection = "the original throws, is not finite or is not smooth at the others"
      while worker.progress.pointee.sampleIndex < sampleCount && timeoutCount < Self.maxTimeoutCount
      {
        let (termination, records) = worker.runInChild { checkSamples(sampleCount, deadline) }
        if let reason = records["unsupported"] {
          return Outcome(status: "unverified", message: reason)
        }
        let index = worker.progress.pointee.sampleIndex
        if case .trapped(let message) = termination {
          if message.hasPrefix("Fatal error: JVP does not exist") {
            return Outcome(
              status: "unverified",
              message: "it needs forward-mode differentiation, which the compiler does not enable")
          }
          rejection = "the original or an initializer traps: \(message)"
        }
        if let failure = makeFailure(termination, records) {
          return describe(failure, makeSample(index))
        }
        if termination == .completed { break }
        if termination == .timedOut {
          timeoutCount += 1
          rejection = "a call exceeded the timeout of \(options.timeout) s"
        }
        worker.progress.pointee.sampleIndex = index + 1
      }

      let progress = worker.progress.pointee
      let advice = "; supply valid inputs with 'static var gradcheckSamples' on a parameter's type"
      if progress.conclusiveCount < min(Self.minConclusiveCount, sampleCount) {
        return Outcome(
          status: "unverified",
          message:
            "only \(progress.conclusiveCount) of \(progress.sampleIndex) samples were usable (\(rejection))"
            + advice)
      }
      let uncovered = progress.nonemptyParameters & ~progress.coveredParameters
      if uncovered != 0 {
        let name = probe.parameters[uncovered.trailingZeroBitCount].name
        return Outcome(
          status: "unverified",
          message: "no sample gave a reliable finite difference for '\(name)'" + advice)
      }
      return Outcome(status: "passed")
    }

    /// In the child: continues from the current sample until one fails.
    private func checkSamples(_ sampleCount: Int, _ deadline: Int) {
      let progress = worker.progress
      while progress.pointee.sampleIndex < sampleCount && getMonotonicSeconds() < deadline {
        guard checkSample(makeSample(progress.pointee.sampleIndex), isDetailed: false) else {
          return
        }
        progress.pointee.sampleIndex += 1
        if options.sampleCount == nil
          && progress.pointee.conclusiveCount >= Self.sufficientSampleCount
          && progress.pointee.coordinateCount >= Self.sufficientCoordinateCount
        {
          return
        }
      }
    }

    /// In the child: returns false after it records a finding or a reason to stop.
    private func checkSample(_ sample: Sample, isDetailed: Bool) -> Bool {
      do {
        let check = try SampleCheck(probe, sample, worker, isDetailed: isDetailed)
        try check.checkRoutes()
        let covered = check.coveredParameters
        for index in covered { worker.progress.pointee.coveredParameters |= 1 &<< UInt64(index) }
        for index in check.nonemptyParameters {
          worker.progress.pointee.nonemptyParameters |= 1 &<< UInt64(index)
        }
        if !covered.isEmpty {
          worker.progress.pointee.conclusiveCount += 1
          worker.progress.pointee.coordinateCount += check.dimension
        }
      } catch let finding as Finding {
        worker.record("code", finding.code)
        worker.record("check", finding.check)
        worker.record("message", finding.message)
        worker.record("cause", finding.cause)
        worker.record("ratio", "\(finding.ratio)")
        return false
      } catch let unsupported as UnsupportedProbe {
        worker.record("unsupported", unsupported.reason)
        return false
      } catch {
        // The sample is outside the original's domain.
      }
      return true
    }

    private func makeFailure(_ termination: Worker.Termination, _ records: [String: String])
      -> Failure?
    {
      if let code = records["code"] {
        let finding = Finding(
          code: code, check: records["check"]!, message: records["message"]!,
          cause: records["cause"]!, ratio: Double(records["ratio"]!) ?? .nan)
        return Failure(finding: finding, records: records)
      }
      let (phase, route) = (worker.progress.pointee.phase, worker.progress.pointee.route)
      if probe.ignoredCodes.contains("derivative-trap") { return nil }
      let event: String
      var detail = ""
      switch termination {
      case .completed: return nil
      case .timedOut: event = "does not return within \(options.timeout) s"
      case .trapped(let message): (event, detail) = ("traps", " (\(message))")
      }
      var finding = Finding(code: "derivative-trap", check: "\(phase) \(event)", message: "")
      switch phase {
      case .original: return nil
      case .derivative:
        finding.message = "\(route.derivativeName) \(event) where the original returns"
      case .linearMap: finding.message = "\(route.linearMapName) \(event)"
      case .zeroTangent:
        finding.message = "\(route.linearMapName) \(event) on a zero tangent"
        finding.cause =
          "'.zero' of a collection's tangent has no elements; callers pass it for an unused result"
      case .move:
        finding.message = "'move(by:)' \(event) on the result of \(route.linearMapName)"
        finding.cause =
          "the gradient\(records["gradient"].map { " " + $0 } ?? "") does not have the shape of the input"
      }
      finding.message += detail
      return Failure(finding: finding, records: records)
    }

    private func reproduce(_ sample: Sample) -> Failure? {
      let (termination, records) = worker.runInChild { _ = checkSample(sample, isDetailed: true) }
      return makeFailure(termination, records)
    }

    /// Round inputs make coincidences likely, so a cause must also explain the unshrunk failure.
    private func confirmCause(_ finding: Finding, _ unshrunk: Finding, _ sample: Sample) -> String {
      if !finding.cause.isEmpty && finding.cause.prefix(24) == unshrunk.cause.prefix(24) {
        return finding.cause
      }
      let trees = sample.trees.map {
        $0.mapScalars { index, x in x * (index % 2 == 0 ? 0.875 : 0.75) }
      }
      guard finding.ratio.isFinite,
        let neighbor = reproduce(Sample(trees: trees, seed: sample.seed &+ 1, isBoundary: false))?
          .finding
      else { return "" }
      let tolerance = 2e-3 * min(abs(finding.ratio), 5 * abs(finding.ratio - 1))
      guard [unshrunk, neighbor].allSatisfy({ abs($0.ratio - finding.ratio) <= tolerance }) else {
        return ""
      }
      return
        "the value is multiplied by a constant factor of \(formatNumber(finding.ratio, digitCount: 3))"
    }

    private func describe(_ firstFailure: Failure, _ firstSample: Sample) -> Outcome {
      var sample = firstSample
      var failure = reproduce(sample) ?? firstFailure
      let unshrunkFinding = failure.finding

      // Each attempt to shrink a hang would take the whole timeout.
      var attemptCount = failure.finding.check.hasSuffix(" s") ? Self.maxShrinkAttempts : 0
      var candidateIndex = 0
      while attemptCount < Self.maxShrinkAttempts {
        let candidates = Tree(kind: .record, children: sample.trees).makeSmallerTrees()
        guard candidateIndex < candidates.count else { break }
        let candidate = Sample(
          trees: candidates[candidateIndex].children, seed: sample.seed, isBoundary: true)
        attemptCount += 1
        if let smaller = reproduce(candidate), smaller.finding.check == failure.finding.check,
          smaller.finding.ratio.isFinite == failure.finding.ratio.isFinite
        {
          (sample, failure, candidateIndex) = (candidate, smaller, 0)
        } else {
          candidateIndex += 1
        }
      }

      let cause = confirmCause(failure.finding, unshrunkFinding, firstSample)
      let notes = [
        failure.records["input"].map { "input: \($0)" }, failure.records["tangent"],
        cause.isEmpty ? nil : "likely cause: \(cause)", "seed: \(options.seed)",
      ]
      return Outcome(
        status: failure.finding.code, message: failure.finding.message,
        notes: notes.compactMap { $0 })
    }
  }
}

extension Gradcheck.Tree {
  /// Simpler variants of a generated tree: first with fewer elements, then with rounder numbers.
  fileprivate func makeSmallerTrees() -> [Self] {
    var candidates: [Self] = []
    // Collections often must have equal lengths, so shorten all of them before each one alone.
    let maxLength = maxListLength
    for length in stride(from: 1, to: maxLength, by: 1) {
      candidates.append(truncateLists(to: length))
    }
    candidates += removeOneElement()
    let values = scalars
    for denominator in [1.0, 2, 8] {
      let rounded = mapScalars { ($1 * denominator).rounded(.awayFromZero) / denominator }
      if rounded.scalars != values { candidates.append(rounded) }
    }
    for (target, value) in values.enumerated() where abs(value) > 3 {
      candidates.append(mapScalars { $0 == target ? ($1 / 2).rounded() : $1 })
    }
    return candidates
  }

  private var maxListLength: Int {
    children.reduce(kind == .list ? children.count : 0) { max($0, $1.maxListLength) }
  }

  private func truncateLists(to length: Int) -> Self {
    var result = self
    if kind == .integer { result.number = min(number, Double(length - 1)) }
    result.children = children.prefix(kind == .list ? length : .max).map {
      $0.truncateLists(to: length)
    }
    return result
  }

  private func removeOneElement() -> [Self] {
    var results: [Self] = []
    for index in children.indices {
      var result = self
      if kind == .list {
        result.children.remove(at: index)
        results.append(result)
        continue
      }
      for child in children[index].removeOneElement() {
        result.children[index] = child
        results.append(result)
      }
    }
    return results
  }
}
