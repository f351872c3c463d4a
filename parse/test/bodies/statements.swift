func bindings() {
  var a, b: Float, (c, _): (Int, Int) = (1, 2)
  let d = 1; lazy var e = d
  var f: Int { 1 }
  var g = 1 { didSet {} }
  @Wrapper var h = 1
}

func loops(xs: [Float]) {
  outer: for (i, x) in xs.enumerated() where i > 0 {
    while let y = next(), y > x {
      switch y {
      case 1: break
      case 2: continue
      default: break outer
      }
    }
  }
  for case let x? in xs {}
  for try await var x: Float in xs {}
  repeat { defer { f() } } while a < b
}

func conditions(x: Float?) {
  if let x, var y: Float = x, case .some(let z) = y, #available(macOS 13, *) {} else if a {} else {}
  if xs.contains { $0 > 1 } { f() }
  if a { f() }
  guard xs.allSatisfy { $0 }, b else { return }
  return
    f()
}

func patterns(limit: Int) {
  switch value {
  case .a(let x, _), E<Int>.b(_, label: let x) where x > 0: fallthrough
  case let (a, b?) as (Int, Int?): break
  case is Int, true, nil, 1?, 0..<limit, (1 + 2) * 3, limit, config.limit, Int.max - 1: break
  @unknown default: break
  }
  do throws(E) { try f() } catch let e as E {} catch where a {}
}

func directives() {
  #if os(Linux)
    a
  #else
    b
  #endif
  value
    #if false
      .inactive()
    #else
      .active()
    #endif
  switch a {
  #if false
    case 1: break
  #endif
  default: break
  }
  #warning("text")
  #if true
    return
  #endif
  f()
}

func implicitReturn() -> Int { if a { 1 } else { switch b { case 1: 2 default: throw E() } } }
func explicitReturn() -> Int { if a { return 1 } else { fatalError() } }
func voidResult() -> Void { f() }
func breakOutsideLoop() { while a { f { break } } }
func missingSeparator() { a b }
