// An untyped form of Swift values, which the runtime generates, compares, shrinks and prints.

extension Gradcheck {
  struct Tree {
    enum Kind {
      case scalar, integer, list, optional, dictionary, record, object, enumCase
      /// A value that is compared and printed as a whole, such as a string or a dictionary key.
      case constant
      /// The alternative at index `number` of a sampler, with its tree as the only child.
      case choice
    }

    var kind: Kind
    var number = 0.0
    /// The `ulpOfOne` of a scalar's type.
    var epsilon = 0.0
    /// The property name, or the printed key of a dictionary entry.
    var label = ""
    /// The value of a constant, the type of a record or the start index of a slice.
    var payload: Any?
    /// Each child of a dictionary is a record of a key and a value.
    var children: [Tree] = []
  }
}

// MARK: Reflection

/// A collection that `Mirror` reads slowly, incompletely or not at all.
private protocol GradcheckElementList {
  func reflectElements(_ ancestors: [ObjectIdentifier]) -> Gradcheck.Tree
}

extension Array: GradcheckElementList {
  fileprivate func reflectElements(_ ancestors: [ObjectIdentifier]) -> Gradcheck.Tree {
    if Element.self == Double.self {
      return Gradcheck.Tree(
        kind: .list, children: (self as! [Double]).map(Gradcheck.Tree.reflectScalar))
    }
    return Gradcheck.Tree(
      kind: .list, children: map { .init(reflecting: $0, ancestors: ancestors) })
  }
}

extension Array.DifferentiableView: GradcheckElementList {
  fileprivate func reflectElements(_ ancestors: [ObjectIdentifier]) -> Gradcheck.Tree {
    base.reflectElements(ancestors)
  }
}

extension ArraySlice: GradcheckElementList {
  fileprivate func reflectElements(_ ancestors: [ObjectIdentifier]) -> Gradcheck.Tree {
    var tree = Array(self).reflectElements(ancestors)
    tree.payload = startIndex
    return tree
  }
}

#if compiler(>=6.2)
  @available(macOS 26, *)
  extension InlineArray: GradcheckElementList {
    fileprivate func reflectElements(_ ancestors: [ObjectIdentifier]) -> Gradcheck.Tree {
      indices.map { self[$0] }.reflectElements(ancestors)
    }
  }
#endif

extension Gradcheck.Tree {
  private enum TypeCategory {
    case vector, scalar, integer, constant, elementList, aggregate

    init(_ type: Any.Type) {
      switch type {
      case is any SIMD.Type: self = .vector
      case is any BinaryFloatingPoint.Type: self = .scalar
      case is any BinaryInteger.Type: self = .integer
      case is Bool.Type, is String.Type: self = .constant
      case is any GradcheckElementList.Type: self = .elementList
      default: self = .aggregate
      }
    }
  }

  /// Conformance tests are slow. Only the single thread of a worker process reflects values.
  nonisolated(unsafe) private static var categories: [ObjectIdentifier: TypeCategory] = [:]

  /// Reads `value` with `Mirror`. `ancestors` are the objects that contain it, to end cycles.
  init(reflecting value: Any, ancestors: [ObjectIdentifier] = []) {
    // A dynamic cast of the value would unwrap an optional, so test the type.
    let valueType = type(of: value)
    if valueType == Double.self {
      self = Self.reflectScalar(value as! Double)
      return
    }
    let key = ObjectIdentifier(valueType)
    if Self.categories[key] == nil { Self.categories[key] = TypeCategory(valueType) }
    // The inner parentheses let each existential be opened.
    switch Self.categories[key]! {
    case .vector: self = Self.reflectVector((value as! any SIMD))
    case .scalar: self = Self.reflectScalar((value as! any BinaryFloatingPoint))
    case .integer: self = Self.reflectInteger((value as! any BinaryInteger))
    case .constant: self.init(kind: .constant, payload: value)
    case .elementList: self = (value as! any GradcheckElementList).reflectElements(ancestors)
    case .aggregate: self.init(aggregate: value, ancestors: ancestors)
    }
  }

  fileprivate static func reflectScalar<T: BinaryFloatingPoint>(_ scalar: T) -> Self {
    Self(kind: .scalar, number: Double(scalar), epsilon: Double(T.ulpOfOne))
  }

  private static func reflectInteger<T: BinaryInteger>(_ integer: T) -> Self {
    Self(kind: .integer, number: Double(integer))
  }

  private static func reflectVector<T: SIMD>(_ vector: T) -> Self {
    // The lanes are contiguous, and the unspecialized subscript is slow.
    func readLanes<Scalar: BinaryFloatingPoint>(_: Scalar.Type) -> [Self] {
      withUnsafeBytes(of: vector) {
        $0.bindMemory(to: Scalar.self).prefix(T.scalarCount).map { reflectScalar($0) }
      }
    }
    if T.Scalar.self == Double.self { return Self(kind: .list, children: readLanes(Double.self)) }
    if T.Scalar.self == Float.self { return Self(kind: .list, children: readLanes(Float.self)) }
    return Self(kind: .list, children: vector.indices.map { Self(reflecting: vector[$0]) })
  }

  private init(aggregate value: Any, ancestors: [ObjectIdentifier]) {
    var ancestors = ancestors
    var mirror: Mirror? = Mirror(reflecting: value)
    self.init(kind: .record)
    switch mirror!.displayStyle {
    case .collection, .set: kind = .list
    case .optional: kind = .optional
    case .dictionary: kind = .dictionary
    case .enum:
      kind = .enumCase
      payload = mirror!.children.first?.label ?? String(describing: value)
    case .class:
      kind = .object
      payload = type(of: value)
      let identifier = ObjectIdentifier(value as AnyObject)
      if ancestors.contains(identifier) { return }
      ancestors.append(identifier)
    case .tuple: break
    default: payload = type(of: value)
    }
    let isUnordered = kind == .dictionary || mirror!.displayStyle == .set
    while let current = mirror {
      for (label, element) in current.children {
        var child = Self(reflecting: element, ancestors: ancestors)
        child.label = label ?? ""
        if kind == .dictionary {
          let key = Mirror(reflecting: element).children.first!.value
          child.children[0] = Self(kind: .constant, payload: key)
          child.label = String(reflecting: key)
        } else if isUnordered {
          child.label = child.text
        }
        children.append(child)
      }
      mirror = current.superclassMirror
    }
    if isUnordered { children.sort { $0.label < $1.label } }
  }
}

// MARK: Scalars

extension Gradcheck.Tree {
  /// The scalars in depth-first order.
  var scalars: [Double] {
    var result: [Double] = []
    forEachScalar { result.append($0.number) }
    return result
  }

  var maxEpsilon: Double { children.reduce(epsilon) { max($0, $1.maxEpsilon) } }
  var containsObject: Bool { kind == .object || children.contains { $0.containsObject } }

  private func forEachScalar(_ body: (Self) -> Void) {
    if kind == .scalar { body(self) }
    for child in children { child.forEachScalar(body) }
  }

  /// Replaces each scalar with `transform` of its depth-first index and its value.
  func mapScalars(_ transform: (Int, Double) -> Double) -> Self {
    var index = 0
    func update(_ tree: inout Self) {
      if tree.kind == .scalar {
        tree.number = transform(index, tree.number)
        index += 1
      }
      for childIndex in tree.children.indices { update(&tree.children[childIndex]) }
    }
    var result = self
    update(&result)
    return result
  }

  /// The inner product of two tangents of one type. An element that one of them lacks is zero.
  /// `self` is a direction, whose zeros mask non-finite scalars of `other`.
  func computeInnerProduct(_ other: Self) -> Double {
    if kind == .scalar { return number == 0 ? 0 : number * other.number }
    if kind == .enumCase && payload as? String != other.payload as? String { return 0 }
    var sum = 0.0
    for (index, child) in children.enumerated() {
      let otherIndex =
        kind == .dictionary ? other.children.firstIndex { $0.label == child.label } : index
      if let otherIndex, otherIndex < other.children.count {
        sum += child.computeInnerProduct(other.children[otherIndex])
      }
    }
    return sum
  }

  /// Whether the trees have one structure and equal constants, and `areClose` accepts each scalar.
  func matches(_ other: Self, _ areClose: (Double, Double) -> Bool) -> Bool {
    guard kind == other.kind, children.count == other.children.count else { return false }
    switch kind {
    case .scalar: return areClose(number, other.number)
    case .integer: return number == other.number
    case .constant: return text == other.text
    case .enumCase where payload as? String != other.payload as? String: return false
    default: return zip(children, other.children).allSatisfy { $0.matches($1, areClose) }
    }
  }
}

// MARK: Printing

extension Gradcheck {
  /// `number` with `digitCount` significant digits, or fewer if `uncertainty` makes them meaningless.
  static func formatNumber(_ number: Double, digitCount: Int, uncertainty: Double = 0) -> String {
    let limit = (1..<digitCount).reduce(1.0) { power, _ in power * 10 }
    var scale = 1.0
    while scale < 1e22 && abs(number) * scale < limit && uncertainty * scale < 0.1 { scale *= 10 }
    return formatNumber((number * scale).rounded() / scale)
  }

  /// `number` with the precision of `Float`.
  static func formatNumber(_ number: Double) -> String {
    let isInFloatRange = number == 0 || Float(number).isNormal
    let text = isInFloatRange ? "\(Float(number + 0))" : "\(number)"
    return text.hasSuffix(".0") ? String(text.dropLast(2)) : text
  }
}

extension Gradcheck.Tree {
  /// The value in approximately Swift syntax.
  var text: String {
    func join(_ print: (Self) -> String) -> String { children.map(print).joined(separator: ", ") }
    switch kind {
    case .scalar, .integer: return Gradcheck.formatNumber(number)
    case .constant: return String(reflecting: payload!)
    case .optional, .choice: return children.first?.text ?? "nil"
    case .list:
      let startIndex = payload as? Int ?? 0
      return "[\(join { $0.text })]" + (startIndex == 0 ? "" : " (startIndex \(startIndex))")
    case .dictionary:
      return children.isEmpty ? "[:]" : "[\(join { "\($0.label): \($0.children[1].text)" })]"
    case .enumCase: return ".\(payload!)" + (children.isEmpty ? "" : "(\(join { $0.text }))")
    case .record, .object:
      let fields = join { $0.label.first == "." ? $0.text : "\($0.label): \($0.text)" }
      return "\(payload ?? "")(\(fields))"
    }
  }

  /// The path to the first scalar that is not zero, as in `.weights[2]`.
  var firstNonzeroPath: String? {
    if kind == .scalar { return number == 0 ? nil : "" }
    for (index, child) in children.enumerated() {
      guard let path = (kind == .dictionary ? child.children[1] : child).firstNonzeroPath else {
        continue
      }
      switch kind {
      case .list: return "[\(index)]" + path
      case .dictionary: return "[\(child.label)]" + path
      case .optional: return path
      default: return (child.label.first == "." ? "" : ".") + child.label + path
      }
    }
    return nil
  }
}
