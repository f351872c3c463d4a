func literals() {
  (1, 0x1p2, "a\n", true, nil, /a+/, #line, #file)
  ([], [:], [1, 2,], [1: 2, 3: 4], (), (1), (x: 1))
  "a \(1 + 2) \("\(b)", radix: 2)"
  #"\(a) \#(b)"#
}

func names(n: Int) {
  pair.0.1.self
  Swift::max(a.Swift::b)
  f(_:to:)
  Array<Float>.init(repeating:count:)
  Dictionary<Int, Array<Float>>()
  f(a<b, n<c, d > 1)
  f(.zero, .init(1), x: a[1, y: 2])
  #expect(a) { b }
}

func types() {
  [(Float) -> Float]()
  [Float?]()
  ((_ x: Float, inout Int) throws -> Void).self
  (any P & Q).self
  (@differentiable(reverse) (Float) -> Float).self
  [3 of Int](repeating: 0)
  any(mask)
}

func keyPaths() {
  f(\.a.b, \Model<Float>.layers[0]?.weight, \.[0], \.self, \[Int].count, \.?.a)
}

func closures(x: Float) {
  f { $1 + g { $0 } }
  f(1) { a, _ in a } label: { x }
  f { @differentiable(reverse) [x, weak y = z] (a: inout Float, _ b) throws -> Float in x }
  f { try g() }
  f { try? g(try h()) }
  f { await g() }
  f { do { try g() } catch { print(error) } }
  f { do { try g() } catch E.a {} }
  f { [x] }
}

func statementExpressions(c: Bool) {
  let a = if c { 1 } else if !c { 2 } else { throw E() }
  let b = switch a { case 1: 2 default: if c { 3 } else { 4 } }
}

func missingOperand() { 1 + }
