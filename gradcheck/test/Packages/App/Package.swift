// swift-tools-version: 6.0
import PackageDescription

let package = Package(
  name: "App",
  dependencies: [.package(path: "../Geometry")],
  targets: [
    .target(name: "Model", dependencies: ["Geometry"]),
    .executableTarget(name: "Tool", dependencies: ["Model"]),
    .testTarget(name: "ModelTests", dependencies: ["Model"]),
  ])
