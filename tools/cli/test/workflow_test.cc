#include "absl/strings/str_cat.h"
#include "catch2/catch_test_macros.hpp"
#include "catch2/matchers/catch_matchers_string.hpp"
#include "tools/cli/test/shell.h"

namespace derivcheck {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* kFixableSource =
    "import _Differentiation\n@differentiable\npublic func f(_ x: Float) -> Float { x }\n";
constexpr const char* kVectorSource =
    "import _Differentiation\nstruct Vector: Differentiable { var x: Float }\n";
constexpr const char* kLengthSource =
    "import _Differentiation\n@differentiable(reverse) func length(_ v: Vector) -> Float { v.x }\n";
constexpr const char* kModelManifest = R"(// swift-tools-version: 6.0
let package = Package(name: "P", targets: [.target(name: "Model", exclude: ["Drafts"])]))";

TEST_CASE("--output never overwrites an input") {
  const Shell shell;
  const std::string list = R"({"modules": [{"name": "A", "sources": ["a.swift"]}]})";
  shell.Write("a.swift", kFixableSource);
  shell.Write("list.json", list);
  shell.Write("settings.json", "{}");
  shell.Link("symbolic.txt", "a.swift");
  REQUIRE(shell.Run("ln a.swift hard.txt").status == 0);
  for (const char* arguments : {"--output text=symbolic.txt", "--fix --output text=hard.txt",
                                "--output text=L.swiftinterface", "--output json=derivcheck.json",
                                "--module-list list.json --output json=./list.json",
                                "--config settings.json --output json=settings.json",
                                "--output json=r --output text=./r"}) {
    INFO(arguments);
    CHECK(shell.Run(absl::StrCat("derivcheck check ", arguments)).status == 2);
  }
  CHECK(shell.Read("a.swift") == kFixableSource);
  CHECK(shell.Read("list.json") == list);
  CHECK(shell.Read("settings.json") == "{}");
}

TEST_CASE("Fixes do not edit a module that only supplies an import") {
  const Shell shell;
  shell.Write("app/Package.swift", kModelManifest);
  shell.Write("app/Sources/Model/a.swift", "import Vendor");
  shell.Write("app/.build/vendor/v.swift", kFixableSource);
  shell.Write("vendor/v.swift", kFixableSource);
  for (const char* arguments : {"Sources/Model --module Vendor=../vendor",
                                "--module Vendor=../vendor", "--module Vendor=.build/vendor"}) {
    INFO(arguments);
    CHECK(shell.Run(absl::StrCat("cd app; derivcheck check --diff ", arguments)).err ==
          "derivcheck: would apply 0 fixes in 0 files\n");
  }
  CHECK_THAT(shell.Run("derivcheck check --diff --module Vendor=vendor").out,
             ContainsSubstring("+++ b/vendor/v.swift"));
}

TEST_CASE("A file that two listed modules share is part of both") {
  const Shell shell;
  shell.Write("src/shared.swift", absl::StrCat(kFixableSource, "public typealias Real = Float\n"));
  shell.Write("c.swift",
              "import A\nimport _Differentiation\n@differentiable(reverse) func g(_ x: Real) -> "
              "Real { x }");
  shell.Write("list.json",
              R"({"modules": [{"name": "A", "sources": ["src/shared.swift"], "dependency": true},
      {"name": "B", "sources": ["src"]}, {"name": "C", "sources": ["c.swift"]}]})");
  const std::string report = shell.Run("derivcheck check --module-list list.json").out;
  CHECK(report.starts_with("src/shared.swift:2:"));
  CHECK(report.ends_with("2 files: 0 errors, 1 warning.\n"));
}

TEST_CASE("A dangling link, and an attribute name in a string or comment, are not reported") {
  const Shell shell;
  shell.Write("Package.swift", kModelManifest);
  shell.Write("Sources/Model/a.swift");
  shell.Link("Sources/Model/link.swift", "missing.swift");
  shell.Write("Scripts/usage.swift",
              "let usage = \"Add @differentiable(reverse).\" // @derivative");
  CHECK(shell.Run("derivcheck check").out ==
        "Checked 0 attributes in 1 file: 0 errors, 0 warnings.\n");
}

TEST_CASE("--report-only passes whenever a check without paths passes") {
  const Shell shell;
  shell.Write("plain/Vector.swift", kVectorSource);
  shell.Write("plain/Length.swift", kLengthSource);
  CHECK(shell.Run("cd plain; derivcheck check --report-only Length.swift")
            .out.ends_with("1 file: 0 errors, 0 warnings.\n"));
  shell.Write("p/Package.swift", kModelManifest);
  shell.Write("p/Sources/Model/a.swift", kFixableSource);
  shell.Write("p/Sources/Model/Drafts/b.swift", kLengthSource);
  shell.Write("p/Sources/Model/Model.docc/c.swift", kLengthSource);
  CHECK(shell.Run("cd p; derivcheck check --report-only $(find . -name '*.swift')")
            .out.ends_with("1 file: 0 errors, 1 warning.\n"));
}

TEST_CASE("--stdin-filename checks standard input in the context of its module") {
  const Shell shell;
  shell.Write("Package.swift", kModelManifest);
  shell.Write("Sources/Model/Vector.swift", kVectorSource);
  shell.Write("Sources/Model/Saved.swift", "// saved");
  shell.Write("length.txt", kLengthSource);
  shell.Write("fixable.txt", kFixableSource);
  CHECK(shell.Run("derivcheck check --stdin-filename Sources/Model/New.swift - <length.txt")
            .out.ends_with("1 file: 0 errors, 0 warnings.\n"));
  const std::string command =
      "derivcheck check --stdin-filename Sources/Model/Saved.swift <fixable.txt";
  CHECK(shell.Run(command).out.starts_with("Sources/Model/Saved.swift:2:"));
  CHECK(shell.Run(command + " --fix").out ==
        "import _Differentiation\n@differentiable(reverse)\npublic func f(_ x: Float) -> Float { x "
        "}\n");
  CHECK(shell.Read("Sources/Model/Saved.swift") == "// saved");
}

TEST_CASE("--format concise, --statistics and --color select the text to print") {
  const Shell shell;
  shell.Write("a.swift", kFixableSource);
  CHECK(shell.Run("derivcheck check --format concise | wc -l").out == "2\n");
  CHECK(shell.Run("derivcheck check --statistics")
            .out.starts_with("     1  warning  missing-reverse (1 fixable)\nChecked"));
  CHECK_THAT(shell.Run("derivcheck check --statistics --format json").out,
             ContainsSubstring(
                 R"([{"code":"missing-reverse","severity":"warning","count":1,"fixable":1}])"));
  CHECK(shell.Run("derivcheck check --color always").out.starts_with("\x1b[1m"));
}

TEST_CASE("--watch checks again when a file is modified or created") {
  const Shell shell;
  shell.Write("src/a.swift");
  shell.Write("fixable.txt", kFixableSource);
  const Shell::Result result = shell.Run(R"(derivcheck check --watch src >log & process_id=$!
    trap 'kill $process_id' EXIT
    wait_until_logged() {
      for attempt in $(seq 600); do grep -q "$1" log && return; sleep 0.05; done
      exit 1
    }
    wait_until_logged '1 file: 0 errors, 0 warnings'
    cat fixable.txt >src/a.swift
    wait_until_logged '1 file: 0 errors, 1 warning'
    touch src/b.swift
    wait_until_logged '2 files')");
  INFO(shell.Read("log"));
  CHECK(result.status == 0);
}

TEST_CASE("Diagnostics of several packages are merged in path order") {
  const Shell shell;
  for (const std::string root : {"b", "a", "c"}) {
    shell.Write(root + "/Package.swift", kModelManifest);
    shell.Write(root + "/Sources/Model/f.swift", kFixableSource);
  }
  CHECK(shell.Run("derivcheck check c a b | grep -e '^[abc]/' -e '| @diff' | cut -c1 | tr -d '\\n'")
            .out == "a b c ");
  CHECK(shell.Run("derivcheck check --fix").err == "derivcheck: applied 3 fixes in 3 files\n");
}

}  // namespace
}  // namespace derivcheck
