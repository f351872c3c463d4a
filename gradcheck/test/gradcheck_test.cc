// Runs `derivcheck gradcheck` with the installed compiler. In the Swift files of this directory, a
// comment `// expect: CODE` marks each line that must have a diagnostic.

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "catch2/catch_test_macros.hpp"
#include "catch2/matchers/catch_matchers_string.hpp"
#include "tools/cli/test/shell.h"

namespace derivcheck {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr std::string_view kHalf = R"(import _Differentiation
func half(_ x: Double) -> Double { x / 2 }
@derivative(of: half)
func vjpHalf(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x / 2, { 2 * $0 }) }
)";

void CopyInput(const Shell& shell, std::string_view directory) {
  REQUIRE(shell
              .Run(absl::StrCat(R"(cp -RL "$TEST_SRCDIR/$TEST_WORKSPACE/gradcheck/test"/)",
                                directory, " . && chmod -R u+w ."))
              .status == 0);
}

// Returns the report, after comparing its diagnostics with the `expect:` comments.
std::string CheckExpectations(const Shell& shell, std::string_view directory,
                              std::string_view flags = "") {
  const std::string list_tree =
      absl::StrCat("find ", directory, " -type f -exec cksum {} + | sort");
  const std::string tree = shell.Run(list_tree).out;
  const Shell::Result result =
      shell.Run(absl::StrCat("derivcheck gradcheck ", directory, " ", flags));
  INFO(result.out << result.err);
  CHECK(result.status == 1);
  CHECK(shell.Run(list_tree).out == tree);
  shell.Write("report.txt", result.out);
  CHECK(
      shell
          .Run(
              R"(sed -nE 's/^([^:]*:[0-9]+):[0-9]+: (error|warning): .*\[(.*)\]$/\1 \3/p' report.txt | sort)")
          .out == shell
                      .Run(absl::StrCat("grep -rn '// expect: ' ", directory,
                                        R"( | sed -E 's/^([^:]*:[0-9]+):.*expect: /\1 /' | sort)"))
                      .out);
  return result.out;
}

TEST_CASE("Exactly the wrong derivatives are reported, with their causes") {
  const Shell shell;
  CopyInput(shell, "Derivatives");
  CHECK_THAT(CheckExpectations(shell, "Derivatives"),
             ContainsSubstring("likely cause: the sign is reversed") &&
                 ContainsSubstring("likely cause: the cotangent is ignored") &&
                 ContainsSubstring("is swapped with 'b'") &&
                 ContainsSubstring("input: values = [1]\n") &&
                 ContainsSubstring("Checked 32 attributes in 3 files: 15 errors, 0 warnings."));
}

TEST_CASE("Every kind of input is generated, and a trap or a hang stops only its own function") {
  const Shell shell;
  CopyInput(shell, "Inputs");
  CHECK_THAT(CheckExpectations(shell, "Inputs", "--timeout 2"),
             ContainsSubstring("does not return within 2 s") &&
                 ContainsSubstring("for 'self.entries[\"b\"]'") &&
                 ContainsSubstring("4 unverified"));
}

TEST_CASE("A package is built with its dependency, and the emitted tests find the same error") {
  const Shell shell;
  CopyInput(shell, "Packages");
  CheckExpectations(shell, "Packages/App");
  CHECK(shell
            .Run("derivcheck gradcheck Packages/App/Sources/Model --emit-tests "
                 "Packages/App/Tests/ModelTests/Gradcheck.swift")
            .status == 1);
  const Shell::Result tests = shell.Run("cd Packages/App && swift test --disable-sandbox 2>&1");
  CHECK_THAT(tests.out, ContainsSubstring("wrong-gradient: the pullback gives") &&
                            ContainsSubstring("with 1 issue"));
  // The cache outlives this test, and has a build directory for each temporary copy of the package.
  shell.Run(R"(for copy in "$XDG_CACHE_HOME"/derivcheck/gradcheck/package-*/source/App; do
                 rm -rf "${copy%/source/App}"; done)");
}

TEST_CASE(
    "Modules outside a package are built in dependency order, whatever their line ends and names") {
  const Shell shell;
  shell.Write("lib/a b.swift",
              "import _Differentiation\npublic struct Größe: Differentiable {\n\tpublic var x: "
              "Double\n\tpublic init(x: Double) { self.x = x }\n}\n");
  shell.Write("app/app.swift",
              "\xEF\xBB\xBFimport _Differentiation\r\nimport Lib\r\n@main struct App { static func "
              "main() { fatalError() } }\r\n"
              "private func `a \"b\"`(_ größe: Größe) -> Double { größe.x }\r\n@derivative(of: `a "
              "\"b\"`)\r\n"
              "private func vjp(_ größe: Größe) -> (value: Double, pullback: (Double) -> "
              "Größe.TangentVector) {\r\n"
              "  (größe.x, { var t = Größe.TangentVector.zero; t.x = 3 * $0; return t })\r\n}");
  const Shell::Result result =
      shell.Run("derivcheck gradcheck --module Lib=lib --module App=app --optimize --format json");
  INFO(result.err);
  CHECK_THAT(result.out,
             ContainsSubstring("for 'größe.x'") && ContainsSubstring("constant factor of 3"));
}

TEST_CASE("A run that cannot start exits with 2 and gives the cause") {
  const Shell shell;
  shell.Write("half.swift", kHalf);
  const auto get_error = [&](std::string_view command) {
    const Shell::Result result = shell.Run(command);
    CHECK(result.status == 2);
    return result.err;
  };
  CHECK_THAT(get_error("PATH=$(dirname $(command -v derivcheck)) derivcheck gradcheck half.swift"),
             ContainsSubstring("needs a Swift toolchain"));
  CHECK_THAT(get_error("derivcheck gradcheck half.swift --samples 0"),
             ContainsSubstring("--samples takes an integer"));
  CHECK_THAT(get_error("derivcheck gradcheck half.swift --filter other"),
             ContainsSubstring("no attribute matches"));
  CHECK_THAT(get_error("derivcheck gradcheck half.swift --emit-tests half.swift"),
             ContainsSubstring("would overwrite"));
  CHECK_THAT(get_error("derivcheck gradcheck half.swift --output json=half.swift"),
             ContainsSubstring("half.swift"));
  CHECK(shell.Read("half.swift") == kHalf);
  shell.Write("broken.swift", "func broken() -> Int { \"text\" }\n");
  CHECK_THAT(get_error("derivcheck gradcheck ."),
             ContainsSubstring("does not build") && ContainsSubstring("broken.swift:1:24: error"));
}

TEST_CASE("A termination signal leaves no process and no temporary file") {
  const Shell shell;
  shell.Write("hang.swift", R"swift(import Foundation
import _Differentiation
func hang(_ x: Double) -> Double {
  let path = ProcessInfo.processInfo.environment["PID_FILE"]!
  try! "\(getpid()) \(getppid())".write(toFile: path, atomically: true, encoding: .utf8)
  while true { sleep(1) }
}
@derivative(of: hang)
func vjpHang(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { $0 }) }
)swift");
  const Shell::Result result = shell.Run(R"(mkdir temporary
    PID_FILE=$PWD/pids TMPDIR=$PWD/temporary derivcheck gradcheck hang.swift --timeout 600 &
    while [ ! -f pids ] && kill -0 $!; do sleep 0.1; done
    kill -TERM $!; wait $!; echo "status $?"
    sleep 0.5
    for pid in $(cat pids); do ps -o stat= -p $pid | grep -v Z; done
    ls temporary)");
  CHECK(result.out == "status 143\n");
}

}  // namespace
}  // namespace derivcheck
