#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "catch2/catch_test_macros.hpp"
#include "project/discover.h"
#include "project/test/temporary_directory.h"

namespace derivcheck {
namespace {

constexpr std::string_view kInvalidAttribute =
    "import _Differentiation\n@differentiable(reverse) func f(_ x: Int) -> Int { x }\n";
constexpr std::string_view kDifferentiableVector =
    "import _Differentiation\npublic struct Vector: Differentiable { public var x: Float }\n";
constexpr std::string_view kUsesVector =
    "import Geometry\nimport _Differentiation\n"
    "@differentiable(reverse) func f(_ v: Vector) -> Float { v.x }\n";
constexpr std::string_view kGeometryArguments =
    R"(products: [.library(name: "Geometry", targets: ["Geometry"])], traits: ["AD"],
       targets: [.target(name: "Geometry")])";

// A directory of packages, of which `app` is checked.
class PackageFixture {
 public:
  void WriteManifest(std::string_view root, std::string_view arguments,
                     std::string_view suffix = "") const {
    Write(absl::StrCat(root, "/Package.swift"),
          absl::StrCat("// swift-tools-version: 6.1\nimport PackageDescription\n"
                       "let package = Package(name: \"P\", ",
                       arguments, ")\n", suffix));
  }
  void Write(const std::string& path, std::string_view text) const { directory_.Write(path, text); }
  void WriteGeometry(std::string_view root, std::string_view code) const {
    WriteManifest(root, kGeometryArguments);
    Write(absl::StrCat(root, "/Sources/Geometry/a.swift"), code);
  }
  // The module App, with the given arguments of the package and of its target.
  void WriteApp(std::string_view dependencies, std::string_view target_arguments,
                std::string_view code) const {
    WriteManifest(
        "app", absl::StrCat("dependencies: [", dependencies, "], targets: [.target(name: \"App\", ",
                            target_arguments, ")]"));
    Write("app/Sources/App/a.swift", code);
  }

  // The codes of the diagnostics, in order.
  static std::string Check(std::vector<Assignment> settings = {}) {
    settings.push_back({"skip-bodies", "true"});
    const absl::StatusOr<Projects> projects = OpenProjects({{"app"}, std::move(settings)});
    REQUIRE(projects.ok());
    return absl::StrJoin(projects->at(0)->Check().diagnostics, " ",
                         [](std::string* output, const Diagnostic& diagnostic) {
                           absl::StrAppend(output, Describe(diagnostic.code).code);
                         });
  }

 private:
  TemporaryDirectory directory_;
};

std::string WrapInCondition(std::string_view condition, std::string_view code) {
  return absl::StrCat("#if ", condition, "\n", code, "\n#endif\n");
}

TEST_CASE_METHOD(PackageFixture, "A dependency for another platform cannot be imported") {
  WriteGeometry("geometry", "");
  WriteApp(
      R"(.package(path: "../geometry"))",
      R"(dependencies: [.product(name: "Geometry", package: "geometry", condition: .when(platforms: [.iOS]))])",
      WrapInCondition("!canImport(Geometry)", kInvalidAttribute));
  CHECK(Check({{"os", "Linux"}}) == "nothing-to-differentiate");
  CHECK(Check({{"os", "iOS"}}).empty());
}

TEST_CASE_METHOD(PackageFixture, "A dependency has the traits that its dependents enable") {
  WriteGeometry(
      "geometry",
      "public struct Vector { public var x: Float }\n" +
          WrapInCondition("AD", "import _Differentiation\nextension Vector: Differentiable {}"));
  WriteApp(R"(.package(path: "../geometry", traits: ["AD"]))", R"(dependencies: ["Geometry"])",
           kUsesVector);
  CHECK(Check().empty());
  WriteApp(R"(.package(path: "../geometry"))", R"(dependencies: ["Geometry"])", kUsesVector);
  CHECK(Check() == "nothing-to-differentiate");
  WriteApp(R"(.package(path: "../geometry", traits: unknown()))", R"(dependencies: ["Geometry"])",
           kUsesVector);
  CHECK(Check() == "unverified");
}

TEST_CASE_METHOD(PackageFixture, "A module alias renames a module and the imports of it") {
  WriteManifest("first", R"(products: [.library(name: "First", targets: ["Grid"])],
    targets: [.target(name: "Grid", dependencies: ["Geometry"]), .target(name: "Geometry")])");
  Write("first/Sources/Geometry/a.swift", "public struct Vector { public var x: Int }");
  Write("first/Sources/Grid/a.swift", "import Geometry\npublic typealias Cell = Geometry.Vector");
  WriteGeometry("second", kDifferentiableVector);
  WriteApp(
      R"(.package(path: "../first"), .package(path: "../second"))",
      R"(dependencies: [.product(name: "First", package: "first", moduleAliases: ["Geometry": "Cells"]),
                             .product(name: "Geometry", package: "second")])",
      absl::StrCat("import Grid\n", kUsesVector,
                   "@differentiable(reverse) func g(_ c: Cell) -> Float { 0 }"));
  CHECK(Check() == "nothing-to-differentiate");
}

TEST_CASE_METHOD(PackageFixture, "Fetched dependencies are found through the workspace state") {
  WriteApp(R"(.package(url: "https://example.invalid/Geometry.git", from: "1.0.0"))",
           R"(dependencies: [.product(name: "Geometry", package: "Geometry")])", kUsesVector);
  CHECK(Check() == "missing-module");
  const auto write_state = [this](const std::string& scratch, std::string_view state,
                                  std::string_view subpath) {
    Write(scratch + "/workspace-state.json",
          absl::StrCat(
              R"({"version": 7, "object": {"dependencies": [{"packageRef": {"identity": "geometry"},
                           "state": {)",
              state, R"(}, "subpath": ")", subpath, R"("}]}})"));
  };
  WriteGeometry("app/.build/checkouts/Geometry", "public struct Vector {}");
  CHECK(Check() == "nothing-to-differentiate");

  WriteGeometry("app/Packages/Geometry", kDifferentiableVector);
  write_state("app/.build", R"("name": "edited", "path": null)", "Geometry");
  CHECK(Check().empty());

  WriteGeometry("scratch/registry/downloads/example/geometry/1.0.0", kDifferentiableVector);
  write_state("scratch", R"("name": "registryDownload")", "example/geometry/1.0.0");
  Write("app/.build/workspace-state.json", "{");
  CHECK(Check() == "nothing-to-differentiate");
  CHECK(Check({{"scratch-path", "scratch"}}).empty());
}

TEST_CASE_METHOD(PackageFixture, "A registry download is found without the workspace state") {
  WriteApp(R"(.package(id: "example.geometry", from: "1.0.0"))",
           R"(dependencies: [.product(name: "Geometry", package: "example.geometry")])",
           kUsesVector);
  WriteGeometry("app/.build/registry/downloads/example/geometry/1.9.0", "public struct Vector {}");
  WriteGeometry("app/.build/registry/downloads/example/geometry/1.10.0", kDifferentiableVector);
  CHECK(Check().empty());
}

TEST_CASE_METHOD(PackageFixture,
                 "canImport of a module that an unfetched package may provide is unknown") {
  const auto check_condition = [this](std::string_view condition, std::string_view code) {
    WriteApp(R"(.package(url: "https://example.invalid/numerics", from: "1.0.0"))",
             R"(dependencies: [.product(name: "Numerics", package: "numerics")])",
             WrapInCondition(condition, code));
    return Check({{"os", "Linux"}});
  };
  CHECK(check_condition("canImport(RealModule)", kInvalidAttribute) == "unknown-condition");
  CHECK(check_condition("!canImport(RealModule)", kInvalidAttribute) == "unknown-condition");
  CHECK(check_condition("canImport(RealModule)", "func f() {}").empty());
  CHECK(check_condition("canImport(UIKit)", kInvalidAttribute).empty());
  CHECK(check_condition("canImport(RealModule) && os(macOS)", kInvalidAttribute).empty());
  CHECK(check_condition("canImport(RealModule) || os(Linux)", kInvalidAttribute) ==
        "nothing-to-differentiate");
}

TEST_CASE_METHOD(PackageFixture,
                 "Code that depends on an unknown flag is unverified, and the rest is checked") {
  const auto check_code = [this](std::string_view conditional, std::string_view rest) {
    WriteApp("", R"(swiftSettings: unknown ? [.define("AD")] : [])",
             absl::StrCat("import _Differentiation\n", WrapInCondition("AD", conditional), rest));
    return Check();
  };
  constexpr std::string_view kUsesScalar =
      "@differentiable(reverse) func f(_ x: Scalar) -> Float { 0 }";
  CHECK(check_code("typealias Scalar = Float\n#else\ntypealias Scalar = Int", kUsesScalar) ==
        "unverified");
  CHECK(Check({{"define", "AD"}}).empty());
  CHECK(check_code("extension Scalar: P {}", absl::StrCat("struct Scalar {}\n", kUsesScalar)) ==
        "unverified");
  CHECK(check_code("extension Float { func g() -> Float { self } }",
                   "extension Float { @derivative(of: g) func d() -> (value: Float, pullback: "
                   "(Float) -> Float) {} }") == "unverified");
  CHECK(check_code("func g(_ x: Float) -> Float { x }",
                   "func g(_ x: Double) -> Double { x }\n"
                   "@derivative(of: g) func d(_ x: Float) -> (value: Float, pullback: (Float) -> "
                   "Float) {}") == "unverified");
  CHECK(check_code("@differentiable(reverse)", "func g(_ x: Int) -> Int { x }") ==
        "unknown-condition");
  CHECK(check_code("func g() {}", kInvalidAttribute) == "nothing-to-differentiate");
  CHECK(check_code("let np = Python.import(\"numpy\")", kUsesScalar) == "unknown-type");
}

TEST_CASE_METHOD(PackageFixture, "A manifest's own conditions test the host") {
  WriteManifest(
      "app", R"(targets: [.target(name: "App")])",
      "#if os(Linux) || os(macOS)\npackage.targets[0].swiftSettings = [.define(\"HOST\")]\n#endif");
  Write("app/Sources/App/a.swift", WrapInCondition("HOST", kInvalidAttribute));
  CHECK(Check({{"os", "iOS"}}) == "nothing-to-differentiate");
}

TEST_CASE_METHOD(PackageFixture, "The configuration selects settings and DEBUG") {
  WriteApp("", R"(swiftSettings: [.define("FAST", .when(configuration: .release))])",
           WrapInCondition("FAST && !DEBUG", kInvalidAttribute));
  CHECK(Check().empty());
  CHECK(Check({{"configuration", "release"}}) == "nothing-to-differentiate");
}

TEST_CASE_METHOD(PackageFixture,
                 "An unknown value is noted only in a package that uses differentiation") {
  WriteApp("", "exclude: unknown()", "func f() {}");
  CHECK(Check().empty());
  WriteApp("", "exclude: unknown()", kInvalidAttribute);
  CHECK(Check() == "manifest-computed nothing-to-differentiate");
}

TEST_CASE_METHOD(
    PackageFixture,
    "MemberImportVisibility hides the members of modules that a file does not import") {
  WriteManifest(
      "app",
      R"(targets: [.target(name: "Powers"), .target(name: "App", dependencies: ["Powers"])])");
  Write("app/Sources/Powers/a.swift", "extension Float { public func cube() -> Float { self } }");
  Write("app/Sources/App/imports.swift", "import Powers");
  Write("app/Sources/App/a.swift",
        "import _Differentiation\nextension Float { @derivative(of: cube)\n"
        "public func d() -> (value: Float, pullback: (Float) -> Float) {} }");
  CHECK(Check().empty());
  CHECK(absl::StartsWith(Check({{"define", "$MemberImportVisibility"}}), "original-"));
}

TEST_CASE_METHOD(PackageFixture, "Apple's SDKs provide their frameworks") {
  WriteApp("", "",
           WrapInCondition("canImport(Accelerate) && canImport(simd) && !canImport(UIKit)",
                           kInvalidAttribute));
  CHECK(Check({{"os", "macOS"}}) == "nothing-to-differentiate");
  CHECK(Check({{"os", "iOS"}}).empty());
  CHECK(Check({{"os", "Linux"}}).empty());

  WriteApp("", "",
           "import Foundation\nimport _Differentiation\n"
           "@differentiable(reverse) func f(_ t: CFTimeInterval) -> Float { 0 }");
  CHECK(Check({{"os", "macOS"}}) == "unverified");
}

}  // namespace
}  // namespace derivcheck
