// Runs the commands shown in README.md and docs/, and compares what they print.
//
// Each page is followed from top to bottom in a directory of its own, which starts with a copy of
// examples/.
//
//   ```swift     If its first line is a path, as in `// Lib/a.swift`, the block becomes that file,
//                first line included. With `// Lib/a.swift, continued` the lines after the first
//                are added to the file, after an empty line.
//   ```console   A line that starts with `$ ` is a shell command. The lines up to the next are all
//                that it prints, standard error included. A line `...` represents any lines.
//                `./bazel run //:derivcheck --` runs derivcheck. A block with a `swiftc` or `swift`
//                command is run only by swiftc_test, so no other block may depend on it.
//
// No other block is run. One inside an HTML comment is, and can supply a file that is not shown.

#include <algorithm>
#include <filesystem>
#include <span>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "catch2/catch_test_macros.hpp"
#include "tools/cli/test/shell.h"
#include "tools/docs/markdown.h"

namespace derivcheck {
namespace {

using Lines = std::span<const std::string_view>;

bool IsCommand(std::string_view line) { return line.starts_with("$ "); }

bool NeedsSwift(const CodeBlock& block) {
  return std::ranges::any_of(block.lines, [](std::string_view line) {
    return line.starts_with("$ swiftc ") || line.starts_with("$ swift ") ||
           line.starts_with("$ derivcheck gradcheck");
  });
}

bool MatchesOutput(Lines expected, Lines actual) {
  for (; !expected.empty() && expected[0] != "..."; expected = expected.subspan(1)) {
    if (actual.empty() || actual[0] != expected[0]) return false;
    actual = actual.subspan(1);
  }
  if (expected.empty()) return actual.empty();
  for (size_t skipped = 0; skipped <= actual.size(); ++skipped) {
    if (MatchesOutput(expected.subspan(1), actual.subspan(skipped))) return true;
  }
  return false;
}

void WriteNamedFile(const Shell& shell, Lines lines) {
  std::string_view heading = lines.empty() ? "" : lines[0];
  const bool is_continued = absl::ConsumeSuffix(&heading, ", continued");
  const std::string path(ParseFileHeading(heading));
  if (path.empty()) return;
  shell.Write(path, absl::StrCat(is_continued ? shell.Read(path) : heading, "\n",
                                 absl::StrJoin(lines.subspan(1), "\n"), "\n"));
}

void RunSession(const Shell& shell, Lines lines) {
  while (!lines.empty()) {
    INFO(lines[0]);
    REQUIRE(IsCommand(lines[0]));
    const std::string command =
        absl::StrReplaceAll(lines[0].substr(2), {{"./bazel run //:derivcheck --", "derivcheck"}});
    const Lines expected(lines.begin() + 1,
                         std::find_if(lines.begin() + 1, lines.end(), IsCommand));
    const std::string output = shell.Run("exec 2>&1; " + command).out;
    std::vector<std::string_view> actual = absl::StrSplit(output, '\n');
    if (actual.back().empty()) actual.pop_back();
    INFO("It prints:\n" << output);
    CHECK(MatchesOutput(expected, actual));
    lines = lines.subspan(1 + expected.size());
  }
}

void RunManualExamples(bool has_swift) {
  const std::filesystem::path root = std::filesystem::current_path();
  std::vector<std::filesystem::path> pages = {root / "README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(root / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  for (const std::filesystem::path& page : pages) {
    INFO(page.lexically_relative(root).string());
    const Shell shell;
    const std::string text = shell.Read(page);
    const std::vector<CodeBlock> blocks = ParseCodeBlocks(text);
    if (has_swift && std::ranges::none_of(blocks, NeedsSwift)) continue;
    REQUIRE(
        shell.Run(R"(cp -RL "$TEST_SRCDIR/$TEST_WORKSPACE/examples" . && chmod -R u+w .)").status ==
        0);
    for (const CodeBlock& block : blocks) {
      if (block.language == "swift") WriteNamedFile(shell, block.lines);
      if (block.language == "console" && (has_swift || !NeedsSwift(block))) {
        RunSession(shell, block.lines);
      }
    }
  }
}

TEST_CASE("The manual's commands print what it shows") { RunManualExamples(false); }

TEST_CASE("The manual's commands that need the compiler print what it shows", "[.swiftc]") {
  RunManualExamples(true);
}

TEST_CASE("Output matches line for line, apart from an ellipsis") {
  const std::vector<std::string_view> actual = {"a", "b", "c"};
  const auto matches = [&](std::vector<std::string_view> expected) {
    return MatchesOutput(expected, actual);
  };
  CHECK(matches({"a", "b", "c"}));
  CHECK(matches({"...", "c", "..."}));
  CHECK_FALSE(matches({"a", "b"}));
  CHECK_FALSE(matches({"a", "...", "b"}));
}

TEST_CASE("docs/diagnostics.md is up to date") {
  INFO("Run: ./bazel run //tools/docs:reference > docs/diagnostics.md");
  CHECK(
      Shell()
          .Run(
              R"(cd "$TEST_SRCDIR/$TEST_WORKSPACE"; tools/docs/reference | cmp - docs/diagnostics.md)")
          .status == 0);
}

TEST_CASE("examples/ checks clean") {
  const Shell::Result result =
      Shell().Run(R"(derivcheck check --strict "$TEST_SRCDIR/$TEST_WORKSPACE/examples")");
  INFO(result.out << result.err);
  CHECK(result.out.starts_with("Checked "));
}

TEST_CASE("The compiler accepts the model in examples/", "[.swiftc]") {
  const Shell::Result result =
      Shell().Run(R"(swiftc -typecheck "$TEST_SRCDIR/$TEST_WORKSPACE"/examples/*.swift)");
  CHECK(result.status == 0);
  CHECK(result.err == "");
}

}  // namespace
}  // namespace derivcheck
