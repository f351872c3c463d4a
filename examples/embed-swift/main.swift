// Checks a file that is held in memory, and decodes the report.

import Derivcheck
import Foundation

struct CheckerFailure: Error {
  let message: String
}

struct CheckerReport: Decodable {
  struct Diagnostic: Decodable {
    let code: String
    let message: String
  }

  let diagnostics: [Diagnostic]
}

final class CheckerWorkspace {
  private let handle = derivcheck_create()

  deinit { derivcheck_destroy(handle) }

  func setFile(_ path: String, to text: String, module: String = "Main") throws {
    try require(derivcheck_set_file(handle, module, path, text, text.utf8.count))
  }

  func check() throws -> CheckerReport {
    var json: UnsafeMutablePointer<CChar>?
    defer { derivcheck_free(json) }
    try require(derivcheck_check(handle, nil, &json))
    return try JSONDecoder().decode(CheckerReport.self, from: Data(String(cString: json!).utf8))
  }

  private func require(_ status: derivcheck_status) throws {
    guard status == DERIVCHECK_OK else {
      throw CheckerFailure(message: String(cString: derivcheck_error(handle)))
    }
  }
}

let checkerWorkspace = CheckerWorkspace()
try checkerWorkspace.setFile(
  "cube.swift",
  to: """
    import _Differentiation
    func cube(_ x: Double) -> Double { x * x * x }
    @derivative(of: cube)
    func dCube(_ x: Double) -> (value: Double, pullback: (Float) -> Float) { fatalError() }
    """)
for diagnostic in try checkerWorkspace.check().diagnostics {
  print("\(diagnostic.code): \(diagnostic.message)")
}
