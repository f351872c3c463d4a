#include "project/manifest.h"

#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "catch2/catch_test_macros.hpp"
#include "catch2/generators/catch_generators.hpp"
#include "testing/small_stack.h"

namespace derivcheck {
namespace {

using Strings = std::vector<std::string>;

struct EvaluatedManifest {
  explicit EvaluatedManifest(std::string_view code, std::string_view tools_version = "6.0",
                             const Conditions& conditions = {})
      : source("Package.swift", absl::StrCat("// swift-tools-version: ", tools_version,
                                             "\nimport PackageDescription\n", code)) {
    const ManifestHost host{"/root/package", {"SET=1", "LIST=A,B"}, [](std::string_view path) {
                              return path == "/root/package/exists";
                            }};
    RunOnSmallStack([&] { manifest = ReadManifest(source, conditions, host); });
  }

  Strings GetTargetNames() const {
    Strings names;
    for (const ManifestTarget& target : manifest.targets) names.push_back(target.name);
    return names;
  }

  Strings GetDiagnosedTexts() const {
    Strings texts;
    for (const Diagnostic& diagnostic : manifest.diagnostics) {
      texts.emplace_back(source.GetText(diagnostic.location.span));
    }
    return texts;
  }

  // The flags of the first target. "?" marks an unknown condition, and "*" unknown flags.
  std::string FormatFlags() const {
    const ManifestTarget& target = manifest.targets.at(0);
    Strings flags;
    for (const auto& [name, condition] : target.flags) {
      if (condition.is_excluded) continue;
      flags.push_back(absl::StrCat(name, condition.unknown_span ? "?" : "",
                                   condition.traits.empty() ? "" : "@",
                                   absl::StrJoin(condition.traits, "|")));
    }
    if (target.unknown_setting_span) flags.emplace_back("*");
    return absl::StrJoin(flags, " ");
  }

  SourceFile source;
  Manifest manifest;
};

// The flags of a target whose settings `code` computes in the variable `settings`.
std::string EvaluateSettings(std::string_view code) {
  return EvaluatedManifest(absl::StrCat("var settings: [SwiftSetting] = []\n", code, R"(
    let package = Package(name: "P", targets: [.target(name: "A", swiftSettings: settings)]))"))
      .FormatFlags();
}

// The flags of a target after `code` has run on its package.
std::string EvaluateAfterPackage(std::string_view code) {
  return EvaluatedManifest(absl::StrCat(R"(let package = Package(name: "P", targets: [
    .target(name: "A"), .testTarget(name: "T")]))",
                                        "\n", code))
      .FormatFlags();
}

TEST_CASE("A manifest gives targets, products and dependencies") {
  const EvaluatedManifest result(R"(
    let base = "Code/"
    var extra: [Target] = [Target.testTarget(name: "T")]
    let package = Package(
      name: "P",
      products: [.library(name: "Lib", targets: ["A"])],
      dependencies: [.package(path: "../Q"), .package(url: "git@host:user/Remote.git", traits: ["X"])],
      targets: [
        .target(name: "A", dependencies: ["B", .product(name: "C", package: "Q", moduleAliases: ["C": "D"])],
                path: base + "A", exclude: ["Old"], sources: ["a.swift"], resources: [.copy("Samples")]),
      ] + (extra as [Target])))");
  CHECK(result.GetTargetNames() == Strings{"A", "T"});
  CHECK(result.GetDiagnosedTexts().empty());
  const ManifestTarget& target = result.manifest.targets[0];
  CHECK(target.path == "Code/A");
  CHECK(target.sources == Strings{"a.swift"});
  CHECK(target.excluded == Strings{"Old", "Samples"});
  CHECK(target.dependencies.at(1).value.module_aliases == ModuleAliases{{"C", "D"}});
  CHECK(result.manifest.products.at("Lib") == Strings{"A"});
  CHECK(result.manifest.dependencies.at(0).path == "../Q");
  CHECK(result.manifest.dependencies.at(1).identity == "remote");
  CHECK(result.manifest.dependencies.at(1).traits.at(0).value == "X");
}

TEST_CASE("Settings are filtered by platform and configuration") {
  constexpr std::string_view kManifest = R"(let package = Package(name: "P", targets: [
    .target(name: "A", swiftSettings: [
      .define("LINUX", .when(platforms: [.macOS, .linux])),
      .define("BSD", .when(platforms: [.custom("freebsd")])),
      .define("DEBUGGING", .when(configuration: .debug)),
      .define("RELEASE", .when(configuration: .release)),
      .define("TRAIT", .when(traits: ["On"])),
      .unsafeFlags(["-O", "-DJOINED", "-Xcc", "-DC_ONLY", "-Xfrontend", "-D", "-Xfrontend", "APART"]),
      .enableUpcomingFeature("ExistentialAny"),
    ])]))";
  CHECK(EvaluatedManifest(kManifest).FormatFlags() ==
        "LINUX DEBUGGING TRAIT@On JOINED APART $ExistentialAny");
  CHECK(EvaluatedManifest(kManifest, "6.0", {.os = "FreeBSD", .is_release = true}).FormatFlags() ==
        "BSD RELEASE TRAIT@On JOINED APART $ExistentialAny");
}

TEST_CASE("The language mode follows the tools version, the package and the target") {
  const auto get_mode = [](std::string_view arguments, std::string_view tools_version) {
    return EvaluatedManifest(absl::StrCat("let package = Package(name: \"P\"", arguments, ")"),
                             tools_version)
        .manifest.language_mode;
  };
  CHECK(get_mode("", "5.10") == 5);
  CHECK(get_mode("", "6.1") == 6);
  CHECK(get_mode(", swiftLanguageModes: [.v5]", "6.1") == 5);
  CHECK(get_mode(", swiftLanguageVersions: [.v4_2, .version(\"6\")]", "5.9") == 6);
  const EvaluatedManifest result(R"(let package = Package(name: "P",
    targets: [.target(name: "A", swiftSettings: [.swiftLanguageMode(.v5)])]))");
  CHECK(result.manifest.targets.at(0).language_modes.at(0).value == 5);
}

TEST_CASE("The interpreter evaluates functions, closures, types and control flow") {
  const std::string_view code = GENERATE(
      R"swift(settings += ["A", "B"].map { .define($0) })swift",
      R"swift(for name in ["A", "x", "B"] where name != "x" { settings.append(.define(name)) })swift",
      R"swift(settings = all; var all: [SwiftSetting] { [.define("A"), .define("B")] })swift",
      R"swift(func make(_ names: String..., last: String = "B") -> [SwiftSetting] {
                (names + [last]).map { name in .define(name) }
              }
              settings = make("A"))swift",
      R"swift(func add(_ name: String, to list: inout [SwiftSetting]) { list.insert(.define(name), at: 0) }
              add("B", to: &settings); add("A", to: &settings))swift",
      R"swift(extension [CSetting] { static var common: Self { [.define("C")] } }
              extension Array where Element == SwiftSetting {
                static let common: Self = [.define("A")]
                mutating func addLast() { append(.define("B")) }
              }
              settings = .common; settings.addLast())swift",
      R"swift(enum Flag: String, CaseIterable {
                case A, b = "B"
                var setting: SwiftSetting { .define(rawValue) }
              }
              settings = Flag.allCases.map(\.setting))swift",
      R"swift(struct Flag { var name: String; var isOn = true }
              var flags = [Flag(name: "A"), .init(name: "x"), Flag(name: "C", isOn: false)]
              flags[1].name = "B"
              settings = flags.filter(\.isOn).map { SwiftSetting.define("\($0.name)") })swift",
      R"swift(if let list = Context.environment["LIST"], Context.environment["UNSET"] == nil {
                settings = list.split(separator: ",").map { .define(String($0)) }
              })swift",
      R"swift(let isSet = ProcessInfo.processInfo.environment["SET"].flatMap { Int($0) } ?? 0 > 0
              let directory = URL(fileURLWithPath: #filePath).deletingLastPathComponent().path
              if isSet && FileManager.default.fileExists(atPath: directory + "/exists") {
                settings = [.define("A"), .define("B")]
              })swift",
      R"swift(settings = ["B": 2, "A": 1].sorted { $0.key < $1.key }.reduce(into: []) { $0.append(.define($1.key)) })swift",
      R"swift(var i = 0
              outer: while true {
                i += 1
                switch i { case 1: settings.append(.define("A")); case 2: continue; default: break outer }
              }
              settings += { guard i == 3 else { fatalError() }; return [.define("B")] }())swift");
  INFO(code);
  CHECK(EvaluateSettings(code) == "A B");
}

TEST_CASE("Targets are references") {
  CHECK(EvaluateAfterPackage(R"(for target in package.targets where target.type != .test {
    target.swiftSettings = (target.swiftSettings ?? []) + [.define("A")] })") == "A");
  CHECK(EvaluateAfterPackage(
            R"(extension Array where Element: P { static var common: Self { [.define("C")] } }
    extension [SwiftSetting] { static var common: Self { [.define("A")] } }
    var settings = package.targets[0].swiftSettings ?? []
    settings += .common
    package.targets[0].swiftSettings = settings)") == "A");
  CHECK(EvaluateAfterPackage(R"(package.targets.filter { !$0.isTest }.forEach {
    $0.swiftSettings?.append(.define("NIL")); $0.swiftSettings = [.define("A")] })") == "A");
  CHECK(EvaluateAfterPackage(
            R"(package.targets.first { $0.name == "T" }?.swiftSettings = [.define("T")])")
            .empty());
  CHECK(EvaluatedManifest(R"(let package = Package(name: "P", targets: [.target(name: "A")])
    package.targets.append(.target(name: "B")); package.targets.removeAll { $0.name == "A" })")
            .GetTargetNames() == Strings{"B"});
}

TEST_CASE("An unknown value affects only what depends on it") {
  CHECK(EvaluateSettings(R"(settings = [.define("A")]
    if unknown { settings.append(.define("B")) }
    settings.append(.define("C")))") == "A B? C");
  CHECK(EvaluateSettings(R"(settings = unknown ? [.define("A")] : [.define("B")])") == "A? B?");
  CHECK(EvaluateSettings(R"(settings = [.define("A")] + unknown())") == "A *");
  CHECK(EvaluateSettings(R"(settings = [.define("A", unknown), .define(unknown)])") == "A? *");
  CHECK(EvaluateSettings(
            R"(func make() -> [SwiftSetting] { if unknown { return [] }; return [.define("A")] }
    settings = make() + [.define("B")])") == "A? B");
  CHECK(EvaluateSettings(
            R"(for name in ["A", "B"] { settings.append(.define(name)); if unknown { break } }
    settings.append(.define("C")))") == "A B? C");
  CHECK(EvaluateSettings(R"(guard unknown else { fatalError() }; settings = [.define("A")])") ==
        "A");
  CHECK(EvaluateSettings(
            R"swift(settings = [.unsafeFlags(["-I", unknown, "-L\(unknown)", "-DA"])])swift") ==
        "A");
  CHECK(EvaluateSettings(R"(settings = [.unsafeFlags([unknown])])") == "*");
  CHECK(EvaluateSettings(R"(settings = [.define("A")]; settings.unknownMutation())") == "*");
  CHECK(EvaluateSettings(R"(unknown(&settings))") == "*");
  CHECK(EvaluateAfterPackage(
            R"(for target in package.targets.shuffled() { target.swiftSettings = [] })") == "*");
  CHECK(EvaluateAfterPackage(R"(unknown { package.targets[0].swiftSettings = [.define("A")] })") ==
        "A?");
}

TEST_CASE("Unknown values that decide which files are read are diagnosed") {
  const EvaluatedManifest result(R"swift(let package = Package(name: "P", targets: [
    .target(name: "A", path: "x\(y)", sources: ["a.swift"] + more()),
    .helper(name: "B"),
    .target(name: "C")]))swift");
  CHECK(result.GetTargetNames() == Strings{"A", "C"});
  CHECK(result.GetDiagnosedTexts() == Strings{"y", "more()", R"(.helper(name: "B"))"});
  CHECK(result.manifest.unknown_target_span);
  CHECK_FALSE(result.manifest.targets[0].sources);

  CHECK(EvaluatedManifest("let package = make()").manifest.unknown_target_span);
  CHECK(EvaluatedManifest("}{ \"").manifest.unknown_target_span);
}

TEST_CASE("Evaluation is limited in steps and in depth") {
  const std::string_view code =
      GENERATE("while true {}", "func f() { f() }; f()", "var a = [1]; while true { a += a }",
               "var s = \"a\"; while true { s += s }", "for _ in 0..<9_000_000_000 {}",
               "struct S { var x = S().x }; _ = S()",
               "var s = \"a\"; for _ in 0..<22 { s += s }; let t = s + \"b\"; while s < t {}");
  INFO(code);
  const EvaluatedManifest result(absl::StrCat("let package = Package(name: \"P\")\n", code));
  CHECK(absl::StrContains(result.manifest.diagnostics.at(0).message, "exceeds the limit"));
}

TEST_CASE("A manifest above a limit of the parser is reported with that limit") {
  std::string code = "let package = Package(name: \"P\")\nlet sum = 1";
  for (int i = 0; i < 2000; ++i) code += " + 1";
  CHECK(absl::StrContains(EvaluatedManifest(code).manifest.diagnostics.at(0).message,
                          "the height of the syntax tree exceeds the limit of 1000"));
}

TEST_CASE("A package with thousands of computed targets is within the limit") {
  const EvaluatedManifest result(R"swift(let package = Package(name: "P")
    for i in 0..<10_000 { package.targets.append(.target(name: "T\(i)", dependencies: ["T\(i + 1)"])) })swift");
  CHECK(result.manifest.targets.size() == 10'000);
}

}  // namespace
}  // namespace derivcheck
