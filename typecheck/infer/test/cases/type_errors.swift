// swiftc rejects each marked line. The statements around it keep their types.
struct Point {
  let x: Double
  var y: Double
  mutating func reset() { y = 0 }
}
func produce() -> Int { 0 }
func produce() -> Float { 0 }

func errors(f: Float, d: Double, point: Point) {
  let a = f * d  // untyped
  let b: String = f  // untyped
  let c = missing(f)  // untyped
  let e = point.z  // untyped
  let g = produce()  // untyped
  let h = Point(y: 1)  // untyped
  point.y = 1  // untyped
  point.reset()  // untyped
  f += 1  // untyped
  var copy = point  // type: Point
  copy.x = 1  // untyped
  let i = f * 2  // type: Float
}
