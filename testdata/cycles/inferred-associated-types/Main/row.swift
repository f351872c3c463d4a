// Inferring one associated type of `Row` requests the others, which is a cycle in valid code.
struct Row: RandomAccessCollection {
  var values: [Float]
  var startIndex: Int { 0 }
  var endIndex: Int { values.count }
  subscript(i: Int) -> Float { values[i] }
}

struct Column<Scalar>: RandomAccessCollection {
  var values: [Scalar]
  var startIndex: Int { 0 }
  var endIndex: Int { values.count }
  subscript(i: Int) -> Scalar { values[i] }
}
