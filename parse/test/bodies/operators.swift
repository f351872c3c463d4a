precedencegroup PowerPrecedence {
  higherThan: MultiplicationPrecedence
  lowerThan: BitwiseShiftPrecedence
  associativity: right
}
infix operator ** : PowerPrecedence
infix operator <>
postfix operator °

func precedence(_ a: Float, _ b: Float) {
  a + b * a - b
  a ** b ** a * b
  a ?? b ?? 0 < 1 && true || false
  x = y += a > b ? a : b < a ? 1 : 2
  a <> b ? 1 : 2
  a + b as Double ?? 0
  a as? Int as! Int is Int
  a-b + -a + -1 + -1.5.magnitude
  a
    + b
  -a
  0..<n - 1
  (a..., ...a, a°, x!+1)
  reduce(0, +, &x)
}

func effects() {
  try a + b
  x = try? await a * b
  try! x = y
  consume x + copy y
  unsafe a + b
  (repeat each x + 1)
  copy(consume, unsafe, each)
}

func optionalChains() {
  a?.b?[0]!.c()
  a?.b = c?.d
  a?.b += 1
  a?.b + 1
  a??.b
  a? = 1
}

func unorderedOperators() { a == b == c }
func undeclaredOperator() { a +++ b * c }
