import Foundation
import PackagePlugin

@main
struct BuildPlugin: BuildToolPlugin {
  func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
    guard let target = target as? SwiftSourceModuleTarget else { return [] }
    guard let tool = Check.findTool(in: context) else {
      Diagnostics.warning("\(Check.missingToolMessage), so \(target.name) is not checked")
      return []
    }
    let check = try Check([target], tool: tool, context: context, relativePaths: false)
    let name = "Checking the derivatives of \(target.name)"

    // The target compiles this empty file, so it waits for the check to pass. Before tools version
    // 6.0, SwiftPM runs no command that has no output.
    let stamp = context.pluginWorkDirectoryURL.appendingPathComponent("DerivcheckPassed.swift")
    // An executable's only file is its main file, which a second file would prevent.
    let isSingleFileExecutable =
      target.kind == .executable && Array(target.sourceFiles(withSuffix: ".swift")).count == 1
    return [
      .buildCommand(
        displayName: name,
        executable: URL(fileURLWithPath: "/bin/sh"),
        arguments: ["-c", Self.script, stamp.path, tool.path] + check.arguments,
        inputFiles: check.inputs,
        outputFiles: isSingleFileExecutable ? [] : [stamp])
    ]
  }

  /// `$0` is the stamp file, and `$@` the command. SwiftPM does not tell a plugin the build
  /// configuration, so the build is stopped only if both configurations have errors.
  private static let script = #"""
    if report=$("$@"); then
      printf '%s\n' "$report"
    elif "$@" --configuration release --compilation-mode whole-module >/dev/null 2>&1; then
      printf '%s\n' "$report" | sed 's/: error: /: warning: in a debug build, /'
    else
      printf '%s\n' "$report"
      exit 1
    fi
    : >"$0"
    """#
}
