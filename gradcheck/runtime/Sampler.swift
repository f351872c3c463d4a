// Generates random trees for a type, and builds values and tangents of the type from trees.

extension Gradcheck {
  /// SplitMix64. The standard library's distributions may change between releases.
  struct Random {
    var state: UInt64

    mutating func nextBits() -> UInt64 {
      state &+= 0x9E37_79B9_7F4A_7C15
      var bits = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
      bits = (bits ^ (bits >> 27)) &* 0x94D0_49BB_1331_11EB
      return bits ^ (bits >> 31)
    }

    mutating func nextInt(below bound: Int) -> Int { Int(nextBits() % UInt64(bound)) }
    mutating func nextElement<T>(_ elements: [T]) -> T { elements[nextInt(below: elements.count)] }

    /// A multiple of 2^-16, so that adding a finite-difference step to a `Float` is exact.
    mutating func nextScalar(_ lower: Double, _ upper: Double) -> Double {
      let fraction = Double(nextBits() >> 11) * 0x1p-53
      return ((lower + fraction * (upper - lower)) * 0x1p16).rounded() * 0x1p-16
    }
  }

  /// The range of a sample's scalars. Most functions are defined on at least one of these.
  enum Distribution: CaseIterable {
    case unitInterval, aboveOne, mixedSigns, negative, small, large, boundary
  }

  /// The random choices of one sample.
  struct Source {
    var random: Random
    var distribution: Distribution
    /// The length of the sample's collections, and the bound of its integers.
    let length: Int
    /// Whether lengths differ between collections and integers leave `0..<length`.
    let isIrregular: Bool

    mutating func nextScalar() -> Double {
      switch distribution {
      case .unitInterval: return random.nextScalar(0.1, 0.9)
      case .aboveOne: return random.nextScalar(1.1, 3)
      case .mixedSigns: return random.nextScalar(-3, 3)
      case .negative: return random.nextScalar(-3, -0.1)
      case .small: return random.nextScalar(-1, 1)
      case .large: return random.nextScalar(-1, 1) * random.nextElement([8, 32])
      case .boundary: return random.nextElement([0, 1, -1, 2])
      }
    }

    mutating func nextLength() -> Int {
      isIrregular ? max(length + random.nextElement([-1, 0, 0, 1]), 0) : length
    }

    mutating func nextInteger() -> Int {
      if isIrregular { return random.nextInt(below: 9) - 2 }
      return random.nextInt(below: 4) == 0 ? length : random.nextInt(below: length)
    }
  }

  /// Thrown when a failable initializer rejects its arguments.
  struct RejectedSample: Error {}

  /// Describes how to construct one type.
  public final class Sampler {
    enum Kind {
      case scalar(epsilon: Double)
      case integer, record, optional, dictionary, choice
      case list(fixedCount: Int?)
    }

    let kind: Kind
    private(set) var children: [(label: String, sampler: Sampler)] = []
    private let noValues = Values()
    private let construct: (Tree, Values) throws -> Any

    private init(
      _ kind: Kind, _ children: [Sampler] = [], _ construct: @escaping (Tree, Values) throws -> Any
    ) {
      self.kind = kind
      self.children = children.map { ("", $0) }
      self.construct = construct
    }

    /// Adds a field to a record, or an alternative to a choice.
    public func add(_ label: String, _ sampler: Sampler) -> Sampler {
      children.append((label, sampler))
      return self
    }

    public static func scalar<T: BinaryFloatingPoint>(_: T.Type) -> Sampler {
      // The unspecialized conversion is slow.
      let kind = Kind.scalar(epsilon: Double(T.ulpOfOne))
      if T.self == Double.self { return Sampler(kind) { tree, _ in tree.number } }
      if T.self == Float.self { return Sampler(kind) { tree, _ in Float(tree.number) } }
      return Sampler(kind) { tree, _ in T(tree.number) }
    }

    public static func integer<T: BinaryInteger>(_: T.Type) -> Sampler {
      Sampler(.integer) { tree, _ in T(clamping: Int(tree.number)) }
    }

    /// `construct` receives the values of the fields, and returns nil to reject them.
    public static func record<T>(_: T.Type, _ construct: @escaping (Values) throws -> T?) -> Sampler
    {
      Sampler(.record) { _, fields in
        guard let value = try construct(fields) else { throw RejectedSample() }
        return value
      }
    }

    public static func choice() -> Sampler { Sampler(.choice) { $1.elements[0] } }

    /// `getSamples` is called for each construction, so that class instances are not shared.
    public static func samples<T>(_ getSamples: @escaping () -> [T]) -> Sampler {
      let index = Sampler(.scalar(epsilon: 0)) { tree, _ in tree.number }
      return Sampler(.record, [index]) { _, fields in
        let samples = getSamples()
        if samples.isEmpty { throw RejectedSample() }
        var random = Random(state: (fields[0] as Double).bitPattern)
        return random.nextElement(samples)
      }
    }

    public static func list<Element, T>(
      _ element: Sampler, count: Int? = nil, _ construct: @escaping ([Element]) -> T
    ) -> Sampler {
      Sampler(.list(fixedCount: count), [element]) { construct($1.getAll(Element.self)) }
    }

    public static func vector<T: SIMD>(_: T.Type, _ lane: Sampler) -> Sampler {
      list(lane, count: T.scalarCount) { (lanes: [T.Scalar]) in
        var vector = T()
        withUnsafeMutableBytes(of: &vector) { bytes in
          lanes.withUnsafeBytes { bytes.copyMemory(from: $0) }
        }
        return vector
      }
    }

    /// Slices of odd length have a nonzero `startIndex`, unless they are part of a tangent.
    public static func slice<Element>(_: Element.Type, _ element: Sampler, isTangent: Bool)
      -> Sampler
    {
      list(element) { (elements: [Element]) -> ArraySlice<Element> in
        if isTangent || elements.count.isMultiple(of: 2) { return elements[...] }
        return ([elements[0], elements[0]] + elements).dropFirst(2)
      }
    }

    public static func optional<Wrapped>(_: Wrapped.Type, _ wrapped: Sampler) -> Sampler {
      Sampler(.optional, [wrapped]) { $1.getAll(Wrapped.self).first as Any }
    }

    public static func dictionary<Key: Hashable, Value>(
      _: [Key: Value].Type, _ key: Sampler, _ value: Sampler
    ) -> Sampler {
      let entry = Sampler(.record, [key, value]) { ($1[0] as Key, $1[1] as Value) }
      return Sampler(.dictionary, [entry]) {
        Dictionary($1.getAll((Key, Value).self)) { first, _ in first }
      }
    }

    /// Moves each value by a random tangent, for a type whose initializer takes no real numbers.
    public func moveRandomly(_ space: TangentSpace) -> Sampler {
      Sampler(.record, [self, .scalar(Double.self)]) { _, fields in
        var random = Random(state: (fields[1] as Double).bitPattern)
        let offset = space.sampler.makeZeroTree(like: Tree(reflecting: fields.elements[0]))
          .mapScalars { _, _ in random.nextScalar(-1, 1) }
        return space.move(fields.elements[0], try space.sampler.buildValue(offset))
      }
    }

    public static func function() -> Sampler {
      Sampler(.record, [scalar(Double.self), scalar(Double.self)]) {
        ScalarFunction(offset: $1[0], slope: $1[1])
      }
    }
  }
}

extension Gradcheck.Sampler {
  typealias Tree = Gradcheck.Tree

  /// Runs no user code, so it cannot trap.
  func generateTree(_ source: inout Gradcheck.Source) -> Tree {
    func repeatChild(_ kind: Tree.Kind, _ count: Int) -> Tree {
      Tree(kind: kind, children: (0..<count).map { _ in children[0].sampler.generateTree(&source) })
    }
    switch kind {
    case .scalar(let epsilon):
      return Tree(kind: .scalar, number: source.nextScalar(), epsilon: epsilon)
    case .integer: return Tree(kind: .integer, number: Double(source.nextInteger()))
    case .record:
      return Tree(kind: .record, children: children.map { $0.sampler.generateTree(&source) })
    case .optional: return repeatChild(.optional, source.random.nextInt(below: 4) == 0 ? 0 : 1)
    case .dictionary: return repeatChild(.list, source.nextLength())
    case .list(let count):
      return repeatChild(count == nil ? .list : .record, count ?? source.nextLength())
    case .choice:
      let index = source.random.nextInt(below: children.count)
      let child = children[index].sampler.generateTree(&source)
      return Tree(kind: .choice, number: Double(index), children: [child])
    }
  }

  func buildValue(_ tree: Tree) throws -> Any {
    if tree.kind == .constant { return tree.payload! }
    if tree.kind == .scalar { return try construct(tree, noValues) }
    var values: [Any] = []
    values.reserveCapacity(tree.children.count)
    for (index, child) in tree.children.enumerated() {
      switch kind {
      case .record: values.append(try children[index].sampler.buildValue(child))
      case .choice: values.append(try children[Int(tree.number)].sampler.buildValue(child))
      default: values.append(try children[0].sampler.buildValue(child))
      }
    }
    return try construct(tree, Gradcheck.Values(values))
  }

  /// A tangent of zeros with the lengths, keys and cases of `primal`. A field corresponds to the
  /// primal's property of the same name, or else to the whole primal, as in a wrapper.
  func makeZeroTree(like primal: Tree) -> Tree {
    func mapElements(_ kind: Tree.Kind, _ transform: (Tree) -> Tree) -> Tree {
      Tree(kind: kind, children: (primal.findFirst(kind)?.children ?? []).map(transform))
    }
    switch kind {
    case .scalar(let epsilon): return Tree(kind: .scalar, epsilon: epsilon)
    case .integer: return Tree(kind: .integer, number: primal.kind == .integer ? primal.number : 0)
    case .record:
      let fields = children.map { label, sampler in
        let property = primal.children.first { $0.label == label || $0.label == "_" + label }
        return sampler.makeZeroTree(like: property ?? primal)
      }
      return Tree(kind: .record, children: fields)
    case .list(let count?):
      let elements = primal.findFirst(.list)?.children ?? []
      let zeros = (0..<count).map {
        children[0].sampler.makeZeroTree(like: $0 < elements.count ? elements[$0] : primal)
      }
      return Tree(kind: .list, children: zeros)
    case .list: return mapElements(.list, children[0].sampler.makeZeroTree)
    case .optional:
      let wrapped = primal.kind == .optional ? primal.children : [primal]
      return Tree(kind: .optional, children: wrapped.map(children[0].sampler.makeZeroTree))
    case .dictionary:
      let value = children[0].sampler.children[1].sampler
      return mapElements(.dictionary) {
        Tree(kind: .record, children: [$0.children[0], value.makeZeroTree(like: $0.children[1])])
      }
    case .choice:
      let index = children.firstIndex { $0.label == primal.payload as? String } ?? 0
      let child = children[index].sampler.makeZeroTree(like: primal.children.first ?? primal)
      return Tree(kind: .choice, number: Double(index), children: [child])
    }
  }
}

extension Gradcheck.Tree {
  /// The tree itself or its first descendant of that kind, preferring one that contains scalars.
  fileprivate func findFirst(_ expectedKind: Kind) -> Self? {
    if kind == expectedKind { return self }
    let candidates = children.compactMap { $0.findFirst(expectedKind) }
    return candidates.first { $0.maxEpsilon > 0 } ?? candidates.first
  }
}
