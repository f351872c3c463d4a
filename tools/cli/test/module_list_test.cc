#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "catch2/catch_test_macros.hpp"
#include "tools/cli/test/shell.h"

namespace derivcheck {
namespace {

constexpr const char* kWarned =
    "import _Differentiation\n@differentiable\nfunc f(_ x: Float) -> Float { x }\n";
constexpr const char* kMisspelled =
    "import _Differentiation\n@derivative(of: absent)\n"
    "func vjp(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }\n";

Shell::Result CheckListed(const Shell& shell, std::string_view modules,
                          std::string_view flags = "") {
  shell.Write("list.json", absl::StrCat(R"({"version": 1, "modules": [)", modules, "]}"));
  return shell.Run(absl::StrCat("derivcheck check --module-list list.json ", flags));
}

TEST_CASE("Each listed module has its own settings, and a dependency is only read") {
  const Shell shell;
  shell.Write("lib.swift", absl::StrCat(kWarned, R"(#if LIB && !APP && swift(>=6)
package struct V: Differentiable { package var x: Float }
#endif
)"));
  shell.Write("app.swift", R"(import _Differentiation
import Lib
@differentiable(reverse) func g(_ v: V) -> Float { v.x }
)");
  const auto check = [&](std::string_view library) {
    return CheckListed(shell, absl::StrCat(R"(
        {"name": "App", "sources": ["app.swift"], "define": ["APP"]},
        {"name": "Lib", "sources": ["lib.swift"], "dependency": true, "define": ["LIB"])",
                                           library, "}"));
  };
  CHECK(check(R"(, "swift-version": "6")").out ==
        "Checked 1 attribute and 1 body in 1 file: 0 errors, 0 warnings.\n");
  CHECK(check("").status == 1);
  CHECK(check(R"(, "swift-version": "6", "package": "other")").status == 1);
}

TEST_CASE("With a module list, only the config file that is named applies") {
  const Shell shell;
  shell.Write("a.swift", kWarned);
  shell.Write("derivcheck.json", R"({"warnings-as-errors": true})");
  shell.Write("lax.json", "{}");
  constexpr const char* kModule = R"({"name": "A", "sources": ["a.swift"]})";
  CHECK(CheckListed(shell, kModule).status == 0);
  CHECK(CheckListed(shell, kModule, "--config derivcheck.json").status == 1);
  CHECK(shell.Run("derivcheck check --config lax.json").status == 0);
}

TEST_CASE(
    "A manifest determines whether a target has generated sources, which our plugin does not add") {
  const Shell shell;
  shell.Write("Sources/A/a.swift", kMisspelled);
  for (const auto& [plugin, status] : std::initializer_list<std::pair<const char*, int>>{
           {R"(.plugin(name: "DerivcheckBuildPlugin", package: "derivcheck"))", 1},
           {R"("DerivcheckBuildPlugin", .plugin(name: "Generator"))", 0},
       }) {
    shell.Write("Package.swift", absl::StrCat(R"(// swift-tools-version: 6.0
let package = Package(name: "P", targets: [.target(name: "A", plugins: [)",
                                              plugin, "])])"));
    CHECK(shell.Run("derivcheck check").status == status);
    CHECK(CheckListed(shell, R"({"name": "A", "sources": ["Sources/A"], "package-path": "."})")
              .status == status);
  }
}

TEST_CASE("A manifest's language mode holds for targets whose name or path is computed") {
  const Shell shell;
  shell.Write("a.swift", absl::StrCat("#if swift(>=6) && SWIFT_PACKAGE\n", kWarned, "#endif\n"));
  shell.Write("Package.swift", R"(// swift-tools-version: 6.0
let package = Package(name: "P", targets: [.target(name: "A", path: makePath()), .target(name: b())]))");
  for (const char* name : {"A", "B"}) {
    const std::string module =
        absl::StrCat(R"({"sources": ["a.swift"], "package-path": ".", "name": ")", name, "\"}");
    CHECK(CheckListed(shell, module).out.ends_with("0 errors, 1 warning.\n"));
  }
}

TEST_CASE("An invalid module list is rejected, with the cause") {
  const Shell shell;
  for (const auto& [modules, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"{", "list.json: parse error"},
           {"", "no Swift files to report on"},
           {"1", "module 1: expected a JSON object"},
           {R"({"name": "A"}, {"name": "A"})", "module 2: 'A' is listed twice"},
           {R"({"name": "a-b"})", "'a-b' is not an identifier"},
           {R"({"name": "A", "srcs": []})", "unknown key 'srcs'"},
           {R"({"name": "A", "sources": "a.swift"})", "'sources' has the wrong type"},
           {R"({"name": "A", "sources": [""]})", "a path is empty"},
           {R"({"name": "A", "sources": ["a.swift"]})", "cannot read 'a.swift'"},
           {R"({"name": "A", "define": ["A=1"]})", "has no value"},
           {R"({"name": "A", "swift-version": "4"})", "expected 5 or 6"},
       }) {
    const Shell::Result result = CheckListed(shell, modules);
    INFO(modules << " gave " << result.err);
    CHECK(result.status == 2);
    CHECK(absl::StrContains(result.err, cause));
  }
  CHECK(absl::StrContains(CheckListed(shell, "", ".").err, "takes no PATH"));
}

}  // namespace
}  // namespace derivcheck
