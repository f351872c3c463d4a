enum Material {
  case rigid
  case elastic(modulus: Double, ratio: Float)
}
struct Node {
  var value: Double
  var cached: Double!
  var children: [Node] = []
  mutating func scale(by factor: Double) { value *= factor }
  func child(_ index: Int) throws -> Node? { nil }
}

func patterns(material: Material, node: Node?, pairs: [(Int, Float)], table: [String: Double]) {
  switch material {
  case .elastic(let modulus, _) where modulus > 0:
    let a = modulus  // type: Double
  case let .elastic(_, ratio):
    let a = ratio  // type: Float
  case .rigid:
    break
  }
  if case .some(let inner) = node {
    let a = inner  // type: Node
  }
  guard let node, let weight = table["w"] else { return }
  let a = node.value * weight  // type: Double
  for (index, value) in pairs where index > 0 {
    let b = value  // type: Float
  }
  for (key, value) in table {
    let b = key  // type: String
  }
  for x: Float in [1, 2] {
    let b = x  // type: Float
  }
  let c = if weight > 0 { weight } else { 0.0 }  // type: Double
  let d: Float = switch material { case .rigid: 0 case .elastic(_, let ratio): ratio }  // type: Float
  switch (weight, pairs.count) {
  case (0..<1, 0), (2, _): break
  default: break
  }
}

func optionals(node: Node?, any: Any) throws {
  let a = node?.children.first?.value  // type: Double?
  let b = node?.value ?? 0  // type: Double
  let c = node!.cached  // type: Double?
  let d = node!.cached * 2  // type: Double
  let e = node!.cached.squareRoot()  // type: Double
  let f = try? node?.child(0)  // type: Node?
  let g = any as? Float  // type: Float?
  let h = node == nil  // type: Bool
  let i = a == 1  // type: Bool
}

func assignments(node: inout Node, optional: inout Node?) {
  let late: Double
  late = 1
  var (x, y) = (1.0, 2.0)
  (x, y) = (y, x)
  (x, _) = (late, 0)
  swap(&x, &y)
  node.children[0].value += x
  node.scale(by: 2)
  optional?.value = 3
  optional!.scale(by: y)
}

let (first, (_, second)) = (1.5, (2, Float(3)))
var third = second * 2, (fourth, fifth) = (max(1, 2), "5")

func globals() {
  let a = first  // type: Double
  let b = third  // type: Float
  let c = fifth  // type: String
}
