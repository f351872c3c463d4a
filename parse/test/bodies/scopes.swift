func shadowing(x: Float?) {
  let x = x
  guard let x = x else { return x }
  if let x { x } else { x }
  for x in x { x }
  x
}

func nestedFunctions(g: Float) {
  g(1)
  func g(_ x: Float) -> Float { g(x) + later }
  func g(_ x: Int) {}
  f(later)
  let later = later
  do { func f() {} }
  struct Local { func method() {} }
}

class Model: Base {
  var weight = 1 + 2
  lazy var bias = self.weight
  var value: Float {
    get { weight }
    set { weight = newValue }
    _modify { yield &weight }
  }
  subscript(index: Int = 0) -> Float {
    get { 0 }
    set(element) { super[index] = element }
  }
  func capture() { f { [weak self] in guard let self else { return }; self.g() } }
}

func typeOutsideItsBlock() {
  do { typealias Scalar = Float }
  Scalar(1)
}

let global = 1
guard let argument = global else { exit(1) }
print(argument, global)
