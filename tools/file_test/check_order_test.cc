// Checks that diagnostics do not depend on what was checked earlier, or on the thread count.

#include <algorithm>
#include <memory>
#include <ranges>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ast/decl_range.h"
#include "base/limits.h"
#include "tools/file_test/registry.h"
#include "tools/file_test/report_summary.h"

namespace derivcheck::file_test {
namespace {

FILE_TEST_CASE("A file has the same diagnostics alone and after the other files", "[properties]") {
  if (test.files.size() == 1) return;
  for (const TestFile& file : test.files) {
    CAPTURE(file.name);
    const std::unique_ptr<Workspace> first = MakeWorkspace(test);
    const std::string alone = Summarize(first->CheckFile(file.name), Detail::kMessages);
    CHECK(Summarize(first->Check(), Detail::kMessages) ==
          CheckAndSummarize(test, Detail::kMessages));

    const std::unique_ptr<Workspace> last = MakeWorkspace(test);
    for (const TestFile& other : test.files) {
      if (&other != &file) last->CheckFile(other.name);
    }
    CHECK(Summarize(last->CheckFile(file.name), Detail::kMessages) == alone);
  }
}

FILE_TEST_CASE("The thread count does not change the diagnostics", "[properties]") {
  // Small inputs are checked on one thread, so a long declaration header follows every file.
  const std::string padding =
      "\nprivate enum Padding: /*" + std::string(size_t{100} << 10, '.') + "*/ Error {}\n";
  if (test.files.size() == 1) return;
  TestCase padded = test;
  for (TestFile& file : padded.files) file.source += padding;
  padded.options.jobs = 1;
  const std::string expected = CheckAndSummarize(padded, Detail::kMessages);
  for (const int jobs : {2, 3, 8}) {
    CAPTURE(jobs);
    padded.options.jobs = jobs;
    CHECK(CheckAndSummarize(padded, Detail::kMessages) == expected);
  }
}

enum class Order : uint8_t { kForward, kBackward, kIsolated };

// Checks `test` in ranges of `range_size` bytes, as the threads of a CheckerPool would.
std::multiset<std::string> CheckRanges(const TestCase& test, uint32_t range_size, Order order) {
  const std::unique_ptr<Workspace> workspace = MakeWorkspace(test);
  std::vector<DeclRange> ranges;
  for (const TestFile& file : test.files) {
    const std::vector<DeclRange> file_ranges =
        PartitionFile(*workspace->Parsed(file.name), range_size);
    ranges.insert(ranges.end(), file_ranges.begin(), file_ranges.end());
  }
  if (order == Order::kBackward) std::ranges::reverse(ranges);
  std::multiset<std::string> lines;
  for (const DeclRange& range : ranges) {
    Checker& shared_checker = workspace->checker();
    const std::unique_ptr<Checker> isolated_checker =
        order == Order::kIsolated ? std::make_unique<Checker>(shared_checker.program()) : nullptr;
    const FileCheckResult result =
        (isolated_checker != nullptr ? *isolated_checker : shared_checker).Check(range);
    const std::string& path = range.file->source->path();
    for (int i = 0; i < result.attributes; ++i) lines.insert(path);
    for (const Diagnostic& diagnostic : result.diagnostics) {
      lines.insert(absl::StrCat(path, ":", diagnostic.location.span.begin, " ",
                                Describe(diagnostic.code).code, " ", diagnostic.message));
    }
    for (const Unverified& unverified : result.unverified) {
      lines.insert(absl::StrCat(path, ":", unverified.location.span.begin, " ", unverified.reason));
    }
  }
  return lines;
}

FILE_TEST_CASE("A declaration has the same diagnostics in any check order", "[properties]") {
  const std::multiset<std::string> expected = CheckRanges(test, kMaxFileBytes, Order::kForward);
  CHECK(CheckRanges(test, 0, Order::kBackward) == expected);
  CHECK(CheckRanges(test, 0, Order::kIsolated) == expected);
}

TEST_CASE("The dependency depth limit applies to a file alone as to the whole program") {
  TestCase test;
  std::string aliases = "typealias A0 = Float\n";
  for (int i = 0; i < 500; ++i) absl::StrAppend(&aliases, "typealias A", i + 1, " = A", i, "\n");
  test.files.push_back({.module = "Main", .name = "aliases.swift", .source = aliases});
  // Each file extends the chain that the previous one has cached. The spaces enable threads.
  for (int length = 20; length <= 500; length += 20) {
    test.files.push_back(
        {.module = "Main",
         .name = absl::StrCat(1000 + length, ".swift"),
         .source = absl::StrCat("import _Differentiation\n@differentiable(reverse)",
                                std::string(4000, ' '), "func f", length, "(_ x: A", length,
                                ") -> Int { 0 }")});
  }
  test.options.jobs = 1;
  const std::unique_ptr<Workspace> workspace = MakeWorkspace(test);
  const Report report = workspace->Check();
  // An alias takes two levels, so the chains of 20 to 180 aliases are within the limit of 400.
  CHECK(report.summary.errors == 9);
  CHECK(report.summary.unverified == 16);
  CHECK(CheckRanges(test, 0, Order::kIsolated) == CheckRanges(test, 0, Order::kForward));
  test.options.jobs = 4;
  CHECK(CheckAndSummarize(test, Detail::kMessages) == Summarize(report, Detail::kMessages));
}

}  // namespace
}  // namespace derivcheck::file_test
