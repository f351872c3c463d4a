import Foundation
import PackagePlugin

/// A run of derivcheck on some targets, as SwiftPM sees them. Each plugin has a copy of this file,
/// since a plugin can import no library.
struct Check {
  private(set) var arguments = ["check"]
  /// Every file that the result depends on.
  private(set) var inputs: [URL] = []

  static let missingToolMessage = "derivcheck has no executable for this host"

  /// Returns nil if the artifact bundle has no variant for the host's triple.
  static func findTool(in context: PluginContext) -> URL? {
    try? context.tool(named: "derivcheck").url
  }

  /// With `relativePaths`, the command must run in the package's root.
  init(_ targets: [Target], tool: URL, context: PluginContext, relativePaths: Bool) throws {
    let root = context.package.directoryURL
    let prefix = relativePaths ? root.path + "/" : ""
    let packageRoots = Self.findPackageRoots(from: context.package)
    let reported = Set(targets.map(\.id))

    var modules: [Module] = []
    var names: Set<String> = []
    for target in targets + targets.flatMap(\.recursiveTargetDependencies) {
      var module = Module(name: Self.getModuleName(of: target))
      guard names.insert(module.name).inserted else { continue }
      module.dependency = !reported.contains(target.id)
      if let swift = target as? SwiftSourceModuleTarget {
        let files = swift.sourceFiles(withSuffix: ".swift").map(\.url)
        module.sources = files.map {
          $0.path.hasPrefix(prefix) ? String($0.path.dropFirst(prefix.count)) : $0.path
        }
        module.define = swift.compilationConditions
        module.packagePath = packageRoots[target.id]?.path
        inputs += files
      }
      modules.append(module)
    }

    let list = try Self.writeModuleList(modules, in: context.pluginWorkDirectoryURL)
    arguments += ["--module-list", list.path]
    inputs += [tool, list]
    inputs += Set(modules.compactMap(\.packagePath)).sorted().map {
      URL(fileURLWithPath: $0).appendingPathComponent("Package.swift")
    }
    if let config = Self.findNearestConfig(from: root) {
      arguments += ["--config", config.path]
      inputs.append(config)
    }
  }

  private struct Module: Encodable {
    let name: String
    var sources: [String] = []
    var define: [String] = []
    var packagePath: String?
    var dependency = false

    enum CodingKeys: String, CodingKey {
      case name, sources, define, dependency
      case packagePath = "package-path"
    }
  }

  private static func getModuleName(of target: Target) -> String {
    if let source = target.sourceModule { return source.moduleName }
    let name = String(target.name.map { $0.isLetter || $0.isNumber ? $0 : "_" })
    return name.first?.isNumber == true ? "_" + name.dropFirst() : name
  }

  /// The root of each target's package.
  private static func findPackageRoots(from root: Package) -> [Target.ID: URL] {
    var packageRoots: [Target.ID: URL] = [:]
    var seen: Set<Package.ID> = []
    var pending = [root]
    while let package = pending.popLast() {
      guard seen.insert(package.id).inserted else { continue }
      for target in package.targets { packageRoots[target.id] = package.directoryURL }
      pending += package.dependencies.map(\.package)
    }
    return packageRoots
  }

  /// The file is named after its contents, because the debug and release builds share `directory`
  /// and cache their commands separately. An existing list is not rewritten, which would trigger
  /// another check.
  private static func writeModuleList(_ modules: [Module], in directory: URL) throws -> URL {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    let data = try encoder.encode(["modules": modules])
    // FNV-1a, since `Hasher` differs between processes.
    let hash = data.reduce(0xcbf2_9ce4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01b3 }
    let file = directory.appendingPathComponent("modules-\(String(hash, radix: 16)).json")
    if (try? Data(contentsOf: file)) != data { try data.write(to: file) }
    return file
  }

  private static func findNearestConfig(from root: URL) -> URL? {
    sequence(first: root) { $0.pathComponents.count > 1 ? $0.deletingLastPathComponent() : nil }
      .map { $0.appendingPathComponent("derivcheck.json") }
      .first { FileManager.default.fileExists(atPath: $0.path) }
  }
}
