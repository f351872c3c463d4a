// A page in diagnostics/pages/ is a `## code` heading, a few lines of text, and two fenced blocks:
// a wrong example and a right one. An example is Swift, where `// Lib/a.swift` starts a file and
// `// options:` gives flags, or else a shell script that writes its files.

#include "diagnostics/pages.h"

#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "catch2/catch_test_macros.hpp"
#include "catch2/generators/catch_generators.hpp"
#include "tools/cli/test/shell.h"
#include "tools/docs/markdown.h"

namespace derivcheck {
namespace {

struct Example {
  const Descriptor& descriptor;
  bool is_wrong;
  CodeBlock block;

  std::string Name() const { return absl::StrCat(descriptor.code, is_wrong ? ".wrong" : ".right"); }
};

std::vector<Example> CollectExamples() {
  std::vector<Example> examples;
  for (const Descriptor& descriptor : kDescriptors) {
    const std::vector<CodeBlock> blocks = ParseCodeBlocks(GetPage(*FindCode(descriptor.code)));
    if (blocks.size() != 2) {
      FAIL_CHECK(descriptor.code << " needs a page with two examples in diagnostics/pages/");
      continue;
    }
    examples.push_back({descriptor, true, blocks[0]});
    examples.push_back({descriptor, false, blocks[1]});
  }
  return examples;
}

// Writes the files into a directory with the example's name, and returns the flags for its check.
std::string WriteExample(const Shell& shell, const Example& example) {
  if (example.block.language == "sh") {
    shell.Run(absl::StrCat("mkdir ", example.Name(), "; cd ", example.Name(), "\n",
                           absl::StrJoin(example.block.lines, "\n")));
    return "";
  }
  std::string flags;
  std::map<std::string_view, std::string> files;
  std::string_view path = "example.swift";
  for (std::string_view line : example.block.lines) {
    if (absl::ConsumePrefix(&line, "// options:")) {
      flags = line;
    } else if (!ParseFileHeading(line).empty()) {
      path = ParseFileHeading(line);
    } else {
      absl::StrAppend(&files[path], line, "\n");
    }
  }
  for (const auto& [name, text] : files) shell.Write(absl::StrCat(example.Name(), "/", name), text);
  return flags;
}

TEST_CASE("A wrong example gives its code, and a right one gives nothing") {
  const Shell shell;
  for (const Example& example : CollectExamples()) {
    if (IsGradcheckCode(*FindCode(example.descriptor.code))) continue;
    const std::string flags = WriteExample(shell, example);
    const Shell::Result result =
        shell.Run(absl::StrCat("cd ", example.Name(), "; derivcheck check ", flags));
    INFO(example.Name() << "\n" << result.out << result.err);
    if (example.is_wrong) {
      CHECK(absl::StrContains(result.out, absl::StrCat(" [", example.descriptor.code, "]\n")));
    } else {
      CHECK(result.out.starts_with("Checked "));
    }
  }
}

TEST_CASE("'explain' prints a code's page, or the nearest code") {
  const Shell shell;
  CHECK(shell.Run("derivcheck explain no-result").out.ends_with(GetPage(Code::kNoResult)));
  CHECK(shell.Run("derivcheck explain --format json unverified")
            .out.starts_with(R"({"version":1,"code":"unverified","severity":"warning",)"
                             R"("compiler_id":null,"page":"derivcheck cannot )"));
  const Shell::Result unknown = shell.Run("derivcheck explain pulback-type-mismatch");
  CHECK(unknown.status == 2);
  CHECK(absl::StrContains(unknown.err, "'pullback-type-mismatch'"));
}

bool IsWordCharacter(char c) { return absl::ascii_isalnum(c) || c == '_'; }

std::string_view GetLeadingWord(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, IsWordCharacter) - text.begin());
}

std::set<std::string_view> CollectTopLevelNames(const CodeBlock& block) {
  const std::set<std::string_view> keywords = {"class",    "enum",   "func",
                                               "protocol", "struct", "typealias"};
  std::set<std::string_view> names;
  for (const std::string_view line : block.lines) {
    if (line.starts_with(' ') || line.starts_with("//")) continue;
    const std::vector<std::string_view> words = absl::StrSplit(line, ' ');
    for (size_t i = 1; i < words.size(); ++i) {
      if (keywords.contains(words[i - 1])) names.insert(GetLeadingWord(words[i]));
    }
  }
  return names;
}

// The example's source, rewritten to share one module with all the others: its names get a suffix,
// and it imports none of its own modules.
std::string MakeIsolatedSource(std::string_view source, const Example& example, int suffix) {
  const std::set<std::string_view> names = CollectTopLevelNames(example.block);
  std::string isolated;
  for (std::string_view line : absl::StrSplit(source, '\n')) {
    if (line.starts_with("import ") && line != "import _Differentiation" &&
        line != "import Foundation") {
      continue;
    }
    while (!line.empty()) {
      const std::string_view word =
          IsWordCharacter(line[0]) ? GetLeadingWord(line) : line.substr(0, 1);
      absl::StrAppend(&isolated, word, names.contains(word) ? absl::StrCat("_", suffix) : "");
      line.remove_prefix(word.size());
    }
    isolated += '\n';
  }
  return isolated;
}

// The output of one compiler run on all `examples`. Each file's name starts with its
// example's.
std::string Compile(const std::vector<Example>& examples, std::string_view action = "-typecheck") {
  const Shell shell;
  int suffix = 0;
  for (const Example& example : examples) {
    WriteExample(shell, example);
    ++suffix;
    const std::string paths =
        shell.Run(absl::StrCat("find ", example.Name(), " -type f ! -name Package.swift")).out;
    int file = 0;
    for (const std::string_view path : absl::StrSplit(paths, '\n', absl::SkipEmpty())) {
      shell.Write(absl::StrCat(example.Name(), ".", ++file, ".swift"),
                  MakeIsolatedSource(shell.Read(std::string(path)), example, suffix));
    }
  }
  const Shell::Result result =
      shell.Run(absl::StrCat("swiftc -frontend ", action,
                             " -module-name Examples -module-cache-path cache -diagnostic-style "
                             "llvm -debug-diagnostic-names *.swift"));
  INFO(result.err);
  REQUIRE(result.status <= 1);
  return result.err;
}

TEST_CASE("gradcheck gives its code on a wrong example, and nothing on a right one", "[.swiftc]") {
  const Shell shell;
  int suffix = 0;
  for (const Example& example : CollectExamples()) {
    if (!IsGradcheckCode(*FindCode(example.descriptor.code))) continue;
    shell.Write(example.Name() + ".swift",
                MakeIsolatedSource(absl::StrJoin(example.block.lines, "\n"), example, ++suffix));
  }
  const std::string report = shell.Run("derivcheck gradcheck --format concise .").out;
  INFO(report);
  for (const Code code : kGradcheckCodes) {
    CHECK(absl::StrContains(report, absl::StrCat(Describe(code).code, ".wrong.swift")));
    CHECK(absl::StrContains(report, absl::StrCat(" [", Describe(code).code, "]\n")));
  }
  CHECK_FALSE(absl::StrContains(report, ".right.swift"));
}

TEST_CASE("The compiler accepts the right examples", "[.swiftc]") {
  std::vector<Example> right;
  for (const Example& example : CollectExamples()) {
    if (!example.is_wrong) right.push_back(example);
  }
  CHECK(Compile(right) == "");
}

TEST_CASE("The compiler gives its id on the wrong examples", "[.swiftc]") {
  // The differentiation pass runs only on a module that passes type checking.
  const bool is_body_error = GENERATE(false, true);
  std::vector<Example> wrong;
  for (const Example& example : CollectExamples()) {
    const Code code = *FindCode(example.descriptor.code);
    // The example of a global needs a main.swift, which testdata/bodies/particle-forces has.
    if (example.is_wrong && !example.descriptor.compiler_id.empty() && code != Code::kGlobalWrite &&
        is_body_error ==
            (code <= Code::kLinearConversion && code != Code::kPlainFunctionConversion))
      wrong.push_back(example);
  }
  const std::vector<std::string> lines =
      absl::StrSplit(Compile(wrong, is_body_error ? "-emit-sil -o /dev/null" : "-typecheck"), '\n');
  for (const Example& example : wrong) {
    std::string emitted_diagnostics;
    for (const std::string& line : lines) {
      if (line.starts_with(example.Name())) absl::StrAppend(&emitted_diagnostics, line, "\n");
    }
    INFO(example.Name() << "\n" << emitted_diagnostics);
    CHECK(absl::StrContains(emitted_diagnostics,
                            absl::StrCat("[", example.descriptor.compiler_id, "]")));
  }
}

}  // namespace
}  // namespace derivcheck
