#include "service/workspace.h"

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/limits.h"
#include "catch2/catch_test_macros.hpp"

namespace derivcheck {
namespace {

using Strings = std::vector<std::string>;

// Draws one warning, on its second line.
std::string OldSpelling(std::string_view name) {
  return absl::StrCat("import _Differentiation\n@differentiable\nfunc ", name,
                      "(_ x: Float) -> Float { x }\n");
}

std::string Under(std::string_view condition) {
  return absl::StrCat("#if ", condition, "\n", OldSpelling("f"), "#endif\n");
}

Strings GetLocations(const Report& report) {
  Strings locations;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    const auto& [file, span] = diagnostic.location;
    locations.push_back(absl::StrCat(file->path(), ":", file->GetPosition(span.begin).line));
  }
  return locations;
}

TEST_CASE("A report is sorted, and covers each requested file once") {
  Workspace workspace;
  workspace.SetFile("Main", "b.swift", OldSpelling("b"));
  workspace.SetFile("Main", "a.swift", OldSpelling("a"));
  workspace.SetModule({.name = "Lib", .is_dependency = true});
  workspace.SetFile("Lib", "lib.swift", OldSpelling("c"));

  const Report all = workspace.Check();
  CHECK(GetLocations(all) == Strings{"a.swift:2", "b.swift:2"});
  CHECK(all.summary.files == 2);
  CHECK(all.summary.attributes == 2);
  CHECK(all.summary.warnings == 2);
  CHECK(GetLocations(workspace.CheckFile("lib.swift")) == Strings{"lib.swift:2"});
  CHECK(workspace.Check(Strings{"b.swift", "unknown.swift", "b.swift"}).summary.files == 1);
}

TEST_CASE("Only what changed is parsed again") {
  Workspace workspace;
  workspace.SetFile("Main", "a.swift", OldSpelling("a"));
  workspace.SetFile("Main", "b.swift", OldSpelling("b"));
  const Decl* kept = workspace.Parsed("a.swift")->decls[0];
  const Checker* checker = &workspace.checker();

  workspace.SetFile("Main", "b.swift", OldSpelling("b"));
  workspace.SetOptions({.warnings_as_errors = true});
  CHECK(&workspace.checker() == checker);
  CHECK(workspace.Check().summary.errors == 2);

  workspace.SetFile("Main", "b.swift", "\n" + OldSpelling("b"));
  CHECK(GetLocations(workspace.Check()) == Strings{"a.swift:2", "b.swift:3"});
  CHECK(workspace.Parsed("a.swift")->decls[0] == kept);

  workspace.RemoveFile("b.swift");
  CHECK(GetLocations(workspace.Check()) == Strings{"a.swift:2"});
  CHECK(workspace.Parsed("b.swift") == nullptr);
  workspace.RemoveModule("Main");
  CHECK(workspace.Check().summary.files == 0);
}

TEST_CASE("Threads that need the same files and library types give one thread's report") {
  const auto get_report_locations = [](int jobs) {
    Workspace workspace;
    workspace.SetOptions({.jobs = jobs});
    for (int i = 0; i < 40; ++i) {
      // All are derivatives of one original, so each checker looks into every file.
      workspace.SetFile(
          "Main", absl::StrCat(i, ".swift"),
          absl::StrCat(i % 2 == 0 ? "import _Differentiation\n" : "\n",
                       "extension Array where Element == Float { @derivative(of: reversed)",
                       std::string(10'000, ' '), "func g", i,
                       "() -> (value: Float, pullback: (Double) -> SIMD2<Float>) {} }"));
    }
    return GetLocations(workspace.Check());
  };
  CHECK(get_report_locations(1).size() == 40);
  CHECK(get_report_locations(4) == get_report_locations(1));
}

TEST_CASE("The limit on wrt sets applies to each attribute alone") {
  constexpr int kParameterCount = 11;
  std::string text = "import _Differentiation\nfunc sum(";
  for (int i = 0; i < kParameterCount; ++i) absl::StrAppend(&text, "_ p", i, ": Float, ");
  absl::StrAppend(&text, "_ last: Float) -> Float { p0 }\n");
  // Returns a function that calls `sum` with `count` different wrt sets.
  const auto make_caller = [](std::string_view name, size_t first_set, size_t count) {
    std::string caller = absl::StrCat("@differentiable(reverse) func ", name,
                                      "(_ x: Float) -> Float {\nvar y = x\n");
    for (size_t set = first_set; set < first_set + count; ++set) {
      caller += "y += sum(";
      for (int i = 0; i < kParameterCount; ++i) caller += (set >> i & 1) != 0 ? "x, " : "1, ";
      caller += "x)\n";
    }
    return caller + "return y\n}\n";
  };
  text += make_caller("first", 0, kMaxConfigurationsPerBody);
  for (const size_t count : {kMaxConfigurationsPerBody, kMaxConfigurationsPerBody + 1}) {
    Workspace workspace;
    workspace.SetOptions({.jobs = 1});
    workspace.SetFile("Main", "a.swift", text + make_caller("second", 1000, count));
    CHECK(workspace.Check().summary.unverified_bodies ==
          (count > kMaxConfigurationsPerBody ? 1 : 0));
  }
}

TEST_CASE("Of two types with one name, lookup prefers the file's own") {
  Workspace workspace;
  workspace.SetFile("Main", "a.swift", "struct Point {}");
  workspace.SetFile("Main", "b.swift",
                    "import _Differentiation\nstruct Point: Differentiable {}\n"
                    "@differentiable(reverse) func f(_ x: Point) -> Point { x }");
  CHECK(workspace.Check().diagnostics.empty());
}

TEST_CASE("Conditions follow the options and the modules") {
  Workspace workspace;
  const auto is_active = [&] { return workspace.Check().summary.attributes == 1; };

  workspace.SetFile("Main", "a.swift", Under("canImport(Lib)"));
  CHECK_FALSE(is_active());
  workspace.SetModule({.name = "Lib"});
  CHECK(is_active());
  workspace.RemoveModule("Lib");
  CHECK_FALSE(is_active());

  workspace.SetFile("Main", "a.swift", Under("canImport(Darwin) && !canImport(Glibc)"));
  workspace.SetOptions({.os = "Linux"});
  CHECK_FALSE(is_active());
  workspace.SetOptions({.os = "iOS"});
  CHECK(is_active());

  workspace.SetFile("Main", "a.swift", Under("EVERYWHERE && HERE && swift(>=6)"));
  workspace.SetOptions({.flags = {"EVERYWHERE"}});
  workspace.SetModule({.name = "Main", .flags = {"HERE"}});
  CHECK_FALSE(is_active());
  workspace.SetModule({.name = "Main", .flags = {"HERE"}, .language_mode = 6});
  CHECK(is_active());
}

TEST_CASE("The suggestion for a missing module depends on the cause") {
  Workspace workspace;
  workspace.SetFile("Main", "a.swift",
                    "import _Differentiation\nimport Lib\n"
                    "@differentiable(reverse) func f(_ x: Tensor) -> Tensor { x }");
  const auto message_contains = [&](std::string_view advice) {
    return absl::StrContains(workspace.Check().diagnostics.at(0).message, advice);
  };
  CHECK(message_contains("; supply its sources with --module Lib=PATH"));
  workspace.SetModule({.name = "Main", .has_unfetched_dependencies = true});
  CHECK(message_contains("swift package resolve"));
  workspace.SetModule({.name = "Lib"});
  CHECK(message_contains("it has no Swift source or interface"));

  // A module that only a dependency re-exports is reported where it is needed.
  workspace.SetModule({.name = "Lib", .is_dependency = true});
  workspace.SetFile("Lib", "lib.swift", "@_exported import Deeper");
  CHECK(GetLocations(workspace.Check()) == Strings{"a.swift:3"});

  workspace.SetOptions({.ignored = {Code::kMissingModule}});
  CHECK(workspace.Check().diagnostics.empty());
  CHECK(workspace.Check().summary.unverified == 1);
}

TEST_CASE("A name that an incomplete module lacks is unverified, not an error") {
  Workspace workspace;
  workspace.SetFile("Main", "a.swift",
                    "import _Differentiation\n@derivative(of: generated)\n"
                    "func vjp(_ x: Float) -> (value: Float, pullback: (Float) -> Float) {}");
  CHECK(workspace.Check().summary.errors == 1);
  workspace.SetModule({.name = "Main", .is_incomplete = true});
  const Report report = workspace.Check();
  CHECK(report.summary.errors == 0);
  CHECK(report.summary.unverified == 1);
  CHECK(report.diagnostics.at(0).code == Code::kUnverified);
}

TEST_CASE("No error comes from code that a typing error has hidden") {
  constexpr std::string_view kLibrary = R"(import _Differentiation
struct Box<Element, Tag> {
  var element: Element
}
extension Box: Differentiable where Element: Differentiable {
  typealias TangentVector = Element.TangentVector
  mutating func move(by offset: TangentVector) { element.move(by: offset) }
  @derivative(of: unwrap)
  func vjpUnwrap() -> (value: Element, pullback: (TangentVector) -> TangentVector) {
    (element, { $0 })
  }
  func unwrap() -> Element { element }
}
extension SIMD2 where Scalar == Float {
  @differentiable(reverse)
  static func + (a: Self, b: Self) -> Self { a }
}
func apply(_ f: @differentiable(reverse) (Float) -> Float, _ x: Float) -> Float { f(x) }
func apply(_ n: Int) {}
)";
  constexpr std::string_view kClient = R"(import _Differentiation
@differentiable(reverse) func open(_ box: Box<Float, Int>) -> Float { box.unwrap() }
@differentiable(reverse) func twice(_ v: SIMD2<Float>) -> SIMD2<Float> { v + v }
@derivative(of: apply)
func vjpApply(_ f: @differentiable(reverse) (Float) -> Float, _ x: Float)
  -> (value: Float, pullback: (Float) -> Float) { valueWithPullback(at: x, of: f) }
extension Box {
  @differentiable(reverse, wrt: x) func scale(_ x: Float, _ tag: Tag) -> Float { x }
}
)";
  Workspace workspace;
  workspace.SetFile("Main", "client.swift", std::string(kClient));
  workspace.SetFile("Main", "library.swift", std::string(kLibrary));
  REQUIRE(workspace.Check().diagnostics.empty());

  using Replacement = std::pair<std::string_view, std::string_view>;
  for (const Replacement& typo : std::initializer_list<Replacement>{
           {"Element, Tag>", "Elem)ent, Tag>"},
           {"struct Box<Element, Tag> {", "struct Bo"},
           {"extension Box", "/*extension Box"},
           {"extension Box", R"("""extension Box)"},
           {"extension Box", "exten)sion Box"},
           {"extension Box", "exten\"sion Box"},
           {"extension Box", "extension B}ox"},
           {"extension Box", "extension B{ox"},
           {"extension Box: Differentiable where Element: Differentiable {", "exte"},
           {"= Element.TangentVector", "= Array<Elem"},
           {"func unwrap", "func unw(rap"},
           {"b: Self)", "b: S}elf)"},
           {"func apply(_ f", "func ap(ply(_ f"},
           {"(reverse) (Float)", "(reverse (Float)"},
       }) {
    CAPTURE(typo.second);
    workspace.SetFile("Main", "library.swift", absl::StrReplaceAll(kLibrary, {typo}));
    const Report report = workspace.Check();
    CHECK(!report.diagnostics.empty());
    for (const Diagnostic& diagnostic : report.diagnostics) {
      CAPTURE(diagnostic.message);
      CHECK((diagnostic.severity != Severity::kError ||
             Describe(diagnostic.code).code == "malformed-attribute"));
    }
  }
}

TEST_CASE("Differentiation that only a missing module can supply is still checked") {
  for (const std::string_view call : {"gradient(at: 1) { $0 }", "valueWithPullback (at: 1, of: f)",
                                      "derivative(of: f)", "xs.differentiableMap { $0 }"}) {
    CAPTURE(call);
    Workspace workspace;
    workspace.SetFile("Main", "a.swift", absl::StrCat("import Missing\nfunc g() { ", call, " }"));
    CHECK(workspace.Check().summary.bodies > 0);
  }
}

TEST_CASE("One syntax error does not cause cascading diagnostics") {
  Workspace workspace;
  workspace.SetFile("Main", "a.swift", "struct S {}\nlet text = \"\"\"\nstruct Hidden {}");
  std::string uses = "import _Differentiation\n";
  for (int i = 0; i < 50; ++i) {
    absl::StrAppend(&uses, "@differentiable(reverse) func f", i, "(_ x: Hidden) -> Float { 0 }\n");
  }
  workspace.SetFile("Main", "b.swift", uses);
  const Report report = workspace.Check();
  CHECK(report.diagnostics.size() == 1 + kMaxUnverifiedAfterSyntaxError);
  CHECK(report.summary.unverified == 51);
  CHECK(workspace.CheckFile("b.swift").diagnostics.size() == kMaxUnverifiedAfterSyntaxError);
}

}  // namespace
}  // namespace derivcheck
