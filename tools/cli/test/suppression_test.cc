#include "absl/strings/str_cat.h"
#include "catch2/catch_test_macros.hpp"
#include "catch2/matchers/catch_matchers_string.hpp"
#include "tools/cli/test/shell.h"

namespace derivcheck {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* kImport = "import _Differentiation\n";
constexpr const char* kDeprecatedFunction = "@differentiable\nfunc f(_ x: Float) -> Float { x }\n";

TEST_CASE("An invalid code in an ignore comment is a warning, but an explanation is not") {
  const Shell shell;
  const auto check = [&](std::string_view arguments) {
    shell.Write("a.swift", absl::StrCat(kImport, "// derivcheck:ignore", arguments, "\r\n",
                                        kDeprecatedFunction));
    return shell.Run("derivcheck check").out;
  };
  CHECK_THAT(check(" missing-revers"), ContainsSubstring("a.swift:2:22: warning: ") &&
                                           ContainsSubstring("the closest is 'missing-reverse'"));
  CHECK_THAT(check(""), ContainsSubstring("names no diagnostic code"));
  CHECK_THAT(check(" missing-reverse, no-such-code"), ContainsSubstring("'no-such-code' is not"));
  CHECK_THAT(check(" missing-reverse unverifed"), ContainsSubstring("'unverifed' is not"));
  CHECK_THAT(check(" missing-reverse no-result"), ContainsSubstring("cannot be ignored"));
  CHECK(
      check(" missing-reverse: well-known API, long-lived and unverified").starts_with("Checked"));
}

TEST_CASE("An unused ignore comment is a note, unless another configuration may use it") {
  const Shell shell;
  const std::string unused = "// derivcheck:ignore missing-reverse\nfunc g() {}\n";
  shell.Write("a.swift", unused);
  shell.Write("b.swift", "#if NEVER\n" + unused + "#endif\n");
  const Shell::Result result = shell.Run("derivcheck check --strict --warnings-as-errors a.swift");
  CHECK(result.status == 0);
  CHECK_THAT(result.out, ContainsSubstring("a.swift:1:22: note: ") &&
                             ContainsSubstring("[unused-ignore-comment]"));
  CHECK(shell.Run("derivcheck check b.swift").out.starts_with("Checked"));
  CHECK(shell.Run("derivcheck check --skip-bodies a.swift").out.starts_with("Checked"));
}

TEST_CASE("--select filters warnings, but neither errors nor --strict failures") {
  const Shell shell;
  shell.Write("a.swift", absl::StrCat(kImport, kDeprecatedFunction));
  shell.Write(
      "b.swift",
      absl::StrCat(kImport, "import Absent\n@differentiable(reverse) func g(_ x: T) -> T { x }"));
  shell.Write("c.swift", absl::StrCat(kImport, "@differentiable(reverse) func h() {}"));
  CHECK_THAT(shell.Run("derivcheck check --select missing-reverse").out,
             ContainsSubstring("1 error, 1 warning,"));
  CHECK_THAT(shell.Run("derivcheck check --select missing-reverse,missing-module").out,
             ContainsSubstring("1 error, 2 warnings,"));
  CHECK(shell.Run("derivcheck check --strict --select missing-reverse b.swift").status == 1);
}

TEST_CASE("Anything that may hide an attribute is counted as unverified, and fails --strict") {
  const Shell shell;
  const auto write_manifest = [&](const std::string& root, std::string_view other_targets) {
    shell.Write(
        root + "/Sources/A/a.swift",
        absl::StrCat(kImport, "@differentiable(reverse) func f(_ x: Float) -> Float { x }"));
    shell.Write(root + "/Package.swift", absl::StrCat(R"(// swift-tools-version: 6.0
let package = Package(name: "P", targets: [.target(name: "A"))",
                                                      other_targets, "])"));
  };
  write_manifest("missing_target", R"(, .target(name: "B"))");
  write_manifest("script", "");
  shell.Write("script/Scripts/s.swift", kDeprecatedFunction);
  shell.Write("comment/a.swift", absl::StrCat(kImport, "/* data/*.csv */\n", kDeprecatedFunction));
  for (const std::string path : {"missing_target", "script", "comment"}) {
    INFO(path);
    CHECK_THAT(shell.Run("derivcheck check " + path).out, ContainsSubstring(" unverified"));
    CHECK(shell.Run("derivcheck check --strict " + path).status == 1);
  }
}

TEST_CASE("--strict fails on a derivative shape that swiftc rejects") {
  const Shell shell;
  shell.Write("a.swift", R"(import _Differentiation
final class C: Differentiable { var x: Double = 0 }
func f(_ c: C) -> Double { c.x }
@derivative(of: f)
func vjp(_ c: C) -> (value: Double, pullback: (Double, inout C.TangentVector) -> Void) { fatalError() }
)");
  CHECK(shell.Run("derivcheck check").status == 0);
  const Shell::Result strict = shell.Run("derivcheck check --strict");
  CHECK(strict.status == 1);
  CHECK_THAT(strict.out, ContainsSubstring("[class-result-unsupported]"));
}

TEST_CASE("Excluded files are read but neither checked nor fixed, and ignores can be per path") {
  const Shell shell;
  const std::string generated =
      absl::StrCat(kImport, kDeprecatedFunction, "typealias Real = Float\n");
  shell.Write("src/Generated/g.swift", generated);
  shell.Write("src/a.swift",
              absl::StrCat(kImport, "@differentiable func h(_ x: Real) -> Real { x }"));
  CHECK_THAT(shell.Run("derivcheck check --exclude Generated").out,
             ContainsSubstring("1 file: 0 errors, 1 warning."));
  CHECK_THAT(shell.Run("derivcheck check --exclude '*.swift'").out, ContainsSubstring("0 files"));
  shell.Write("derivcheck.json", R"({"per-path-ignore": ["src/Generated/**=missing-reverse"]})");
  CHECK_THAT(shell.Run("cd src; derivcheck check").out,
             ContainsSubstring("2 files: 0 errors, 1 warning."));
  shell.Write("derivcheck.json", R"({"exclude": ["src/Generated"]})");
  CHECK(shell.Run("derivcheck check --fix").err == "derivcheck: applied 1 fix in 1 file\n");
  CHECK(shell.Read("src/Generated/g.swift") == generated);
}

TEST_CASE("A baseline survives moved lines, but covers neither new warnings nor errors") {
  const Shell shell;
  shell.Write("derivcheck.json", R"({"baseline": "known.json", "warnings-as-errors": true})");
  shell.Write("src/a.swift", absl::StrCat(kImport, kDeprecatedFunction));
  shell.Write("src/b.swift",
              absl::StrCat(kImport, "@differentiable func b(_ x: Float) -> Float { x }"));
  CHECK_THAT(shell.Run("derivcheck check").err, ContainsSubstring("--update-baseline"));
  CHECK(shell.Run("derivcheck check --update-baseline").status == 0);

  shell.Write("src/a.swift", absl::StrCat(kImport, "\r\n\r\n\t", kDeprecatedFunction));
  CHECK(shell.Run("cd src; derivcheck check").status == 0);
  shell.Write("src/a.swift",
              absl::StrCat(kImport, "@differentiable\nfunc f(_ x: Double) -> Double { x }\n",
                           kDeprecatedFunction));
  CHECK_THAT(shell.Run("derivcheck check --format concise").out,
             ContainsSubstring("src/a.swift:2:") && ContainsSubstring("1 error,"));

  // Updating one file keeps the entries of the others.
  CHECK(shell.Run("derivcheck check --update-baseline src/a.swift && derivcheck check").status ==
        0);
  shell.Write("src/c.swift", absl::StrCat(kImport, "@differentiable(reverse) func c() {}"));
  CHECK(shell.Run("derivcheck check --update-baseline").status == 1);
  CHECK_THAT(shell.Run("derivcheck check --update-baseline --baseline derivcheck.json").err,
             ContainsSubstring("is not a baseline"));
}

}  // namespace
}  // namespace derivcheck
