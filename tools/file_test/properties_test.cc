// Properties that must hold for every program, checked on each file test.

#include <algorithm>
#include <iterator>

#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "catch2/catch_test_macros.hpp"
#include "service/fix.h"
#include "tools/file_test/registry.h"
#include "tools/file_test/report_summary.h"

namespace derivcheck::file_test {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

template <typename Transform>
TestCase TransformSources(TestCase test, const Transform& transform) {
  for (TestFile& file : test.files) file.source = transform(file.source);
  return test;
}

std::string ConvertToCrlf(std::string_view text) {
  return absl::StrReplaceAll(text, {{"\r\n", "\r\n"}, {"\n", "\r\n"}});
}

std::string AddByteOrderMark(std::string_view text) {
  return absl::StrCat(kByteOrderMark, absl::StripPrefix(text, kByteOrderMark));
}

std::string IndentWithTabs(std::string_view text) {
  std::string result;
  for (const char c : text) {
    const bool is_indentation =
        c == ' ' && !result.empty() && (result.back() == '\n' || result.back() == '\t');
    result += is_indentation ? '\t' : c;
  }
  return result;
}

std::string RemoveFinalNewline(std::string_view text) {
  return std::string(text.substr(0, text.find_last_not_of("\r\n") + 1));
}

FILE_TEST_CASE("Line endings and indentation do not change the diagnostics", "[properties]") {
  const std::string expected = CheckAndSummarize(test, Detail::kMessages);
  CHECK(CheckAndSummarize(TransformSources(test, ConvertToCrlf), Detail::kMessages) == expected);
  CHECK(CheckAndSummarize(TransformSources(test, AddByteOrderMark), Detail::kMessages) == expected);
  CHECK(CheckAndSummarize(TransformSources(test, IndentWithTabs), Detail::kMessages) == expected);
  CHECK(CheckAndSummarize(TransformSources(test, RemoveFinalNewline), Detail::kMessages) ==
        expected);
}

FILE_TEST_CASE("The order of file names does not change the diagnostic codes", "[properties]") {
  if (test.files.size() == 1) return;
  // Of two duplicates the later one is reported, so locations and messages may differ.
  TestCase reversed = test;
  std::ranges::sort(reversed.files, std::greater(), &TestFile::name);
  int rank = 1000;
  for (TestFile& file : reversed.files) file.name = absl::StrCat(rank++, "/", file.name);
  CHECK(CheckAndSummarize(reversed, Detail::kCodes) == CheckAndSummarize(test, Detail::kCodes));
}

FILE_TEST_CASE("Importing many empty modules does not change the diagnostics", "[properties]") {
  // More than kMaxLinearSearchModules, so that lookups use the module index.
  std::vector<TestFile> empty_modules;
  std::string imports;
  for (int i = 0; i < 64; ++i) {
    const std::string module = absl::StrCat("Empty", i);
    empty_modules.push_back({module, module + "/a.swift"});
    absl::StrAppend(&imports, "\nimport ", module);
  }
  if (test.files.size() == 1) return;
  TestCase importing =
      TransformSources(test, [&](const std::string& text) { return text + imports; });
  std::ranges::copy(empty_modules, std::back_inserter(importing.files));
  const std::string expected = CheckAndSummarize(test, Detail::kMessages);
  CHECK(CheckAndSummarize(importing, Detail::kMessages) == expected);
}

FILE_TEST_CASE("Fixes converge and preserve line endings and byte order marks", "[properties]") {
  const auto to_windows_format = [](std::string_view text) {
    return AddByteOrderMark(ConvertToCrlf(text));
  };
  for (const bool allow_unsafe : {true, false}) {
    CAPTURE(allow_unsafe);
    const std::unique_ptr<Workspace> plain = MakeWorkspace(test);
    const FixOutcome outcome = ApplyFixes(*plain, plain->OwnFiles(), allow_unsafe);
    CHECK(outcome.converged);
    if (outcome.applied == 0) break;
    CHECK(ApplyFixes(*plain, plain->OwnFiles(), allow_unsafe).applied == 0);

    const std::unique_ptr<Workspace> windows =
        MakeWorkspace(TransformSources(test, to_windows_format));
    ApplyFixes(*windows, windows->OwnFiles(), allow_unsafe);
    for (const TestFile& file : test.files) {
      CHECK(std::string(windows->Source(file.name)->text()) ==
            to_windows_format(plain->Source(file.name)->text()));
    }
  }
}

}  // namespace
}  // namespace derivcheck::file_test
