import Foundation
import PackagePlugin

@main
struct DerivcheckCommand: CommandPlugin {
  func performCommand(context: PluginContext, arguments: [String]) throws {
    var extractor = ArgumentExtractor(arguments)
    let names = extractor.extractOption(named: "target")
    let targets = names.isEmpty ? context.package.targets : try context.package.targets(named: names)
    guard let tool = Check.findTool(in: context) else {
      return Diagnostics.error(Check.missingToolMessage)
    }
    let check = try Check(targets, tool: tool, context: context, relativePaths: true)

    let process = Process()
    process.executableURL = tool
    process.arguments = check.arguments + extractor.remainingArguments
    process.currentDirectoryURL = context.package.directoryURL
    try process.run()
    process.waitUntilExit()
    if process.terminationReason != .exit || process.terminationStatus > 1 {
      Diagnostics.error("derivcheck could not finish")
    } else if process.terminationStatus == 1 {
      Diagnostics.error("derivcheck found errors")
    }
  }
}
