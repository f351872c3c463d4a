// Runs the programs in testdata/pathological_inputs.txt. Its header describes the format.

#include <ctime>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "catch2/catch_test_macros.hpp"
#include "diagnostics/render/render.h"
#include "service/workspace.h"
#include "testing/small_stack.h"
#include "tools/file_test/registry.h"

namespace derivcheck::file_test {
namespace {

using StringPair = std::pair<std::string_view, std::string_view>;

StringPair SplitOnce(std::string_view text, std::string_view separator) {
  return absl::StrSplit(text, absl::MaxSplits(separator, 1));
}

std::string ExpandRepetitions(std::string_view rest) {
  std::string text;
  while (!rest.empty()) {
    const auto [plain, marked] = SplitOnce(rest, "«");
    text += plain;
    if (marked.empty()) break;
    const auto [repetition, after] = SplitOnce(marked, "»");
    const auto [count, pattern] = SplitOnce(repetition, "|");
    const bool is_numbered = absl::StrContains(pattern, '$');
    for (int i = 0, end = std::stoi(std::string(count)); i < end; ++i) {
      if (is_numbered) {
        text +=
            absl::StrReplaceAll(pattern, {{"$0", absl::StrCat(i)}, {"$1", absl::StrCat(i + 1)}});
      } else {
        text += pattern;
      }
    }
    rest = after;
  }
  return text;
}

void CheckProgram(std::string_view expected, std::string_view body) {
  // Far above the time of an optimized build, and far below that of exponential behaviour.
  constexpr std::clock_t kTimeout = 10 * CLOCKS_PER_SEC;
  const auto [main, library] = SplitOnce(body, "\n-- ");
  Workspace workspace;
  workspace.SetFile("Main", "main.swift", "import _Differentiation\n" + ExpandRepetitions(main));
  const auto [module, declarations] = SplitOnce(library, "\n");
  if (!module.empty()) workspace.SetFile(module, "library.swift", ExpandRepetitions(declarations));
  workspace.SetFile("Other", "other.swift",
                    "import _Differentiation\n"
                    "@derivative(of: absent) func f(_ x: Float) "
                    "-> (value: Float, pullback: (Float) -> Float) {}");

  const std::clock_t start = std::clock();
  std::string output;
  RunOnSmallStack([&] { output = RenderText(workspace.Check(), false); });
  CHECK(std::clock() - start < kTimeout);
  CHECK(output.size() < size_t{100} << 10);
  INFO(output.substr(0, 2000));
  REQUIRE(!expected.empty());
  if (expected == "clean") {
    CHECK(!absl::StrContains(output, "main.swift"));
  } else {
    CHECK(absl::StrContains(output, expected));
  }
  CHECK((!module.empty() || absl::StrContains(output, "other.swift:2:17: error")));
}

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): the constructor is noexcept.
const DeferredRegistration kPathologicalInputs([] {
  constexpr const char* kPath = "testdata/pathological_inputs.txt";
  std::ostringstream contents;
  contents << std::ifstream(kPath).rdbuf();
  const std::vector<std::string> programs = absl::StrSplit(contents.str(), "\n== ");
  if (programs.size() < 2) throw std::runtime_error(absl::StrCat("no programs in ", kPath));
  for (const std::string& program : std::span(programs).subspan(1)) {
    const std::string_view title = SplitOnce(program, " => ").first;
    RegisterTestCase(absl::StrCat(kPath, ": ", title), "[pathological]", CATCH_INTERNAL_LINEINFO,
                     [program] {
                       const auto [header, body] = SplitOnce(program, "\n");
                       CheckProgram(SplitOnce(header, " => ").second, body);
                     });
  }
});

}  // namespace
}  // namespace derivcheck::file_test
