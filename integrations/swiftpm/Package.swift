// swift-tools-version: 6.0
import PackageDescription

// The archive lays this package out, in share/derivcheck: see packaging/archive.bzl in the source.
let package = Package(
  name: "derivcheck",
  products: [
    .plugin(name: "DerivcheckBuildPlugin", targets: ["DerivcheckBuildPlugin"]),
    .plugin(name: "DerivcheckCommandPlugin", targets: ["DerivcheckCommandPlugin"]),
  ],
  targets: [
    .binaryTarget(name: "derivcheck", path: "derivcheck.artifactbundle"),
    .plugin(name: "DerivcheckBuildPlugin", capability: .buildTool(), dependencies: ["derivcheck"]),
    .plugin(
      name: "DerivcheckCommandPlugin",
      capability: .command(
        intent: .custom(verb: "derivcheck", description: "Check differentiation attributes")),
      dependencies: ["derivcheck"]),
  ]
)
