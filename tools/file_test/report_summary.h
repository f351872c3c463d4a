#ifndef DERIVCHECK_TOOLS_FILE_TEST_REPORT_SUMMARY_H_
#define DERIVCHECK_TOOLS_FILE_TEST_REPORT_SUMMARY_H_

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tools/file_test/test_case.h"

// Helpers for the property tests, which compare the reports of equivalent programs.
namespace derivcheck::file_test {

// The seed is the length of the test's path, so a test behaves the same alone and among others.
inline std::mt19937 MakeSeededRandom(const TestCase& test) {
  return std::mt19937(test.path.size());
}

enum class Detail : uint8_t {
  kCodes,     // Severities and codes.
  kLines,     // Also paths and line numbers.
  kMessages,  // Also columns, messages and notes.
};

// One line for each diagnostic of `report`, sorted, followed by the counts of the summary.
inline std::string Summarize(const Report& report, Detail detail) {
  std::vector<std::string> lines;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    std::string& line = lines.emplace_back(
        absl::StrCat(GetSeverityName(diagnostic.severity), " ", Describe(diagnostic.code).code));
    if (detail == Detail::kCodes) continue;
    const auto& [file, span] = diagnostic.location;
    const Position start = file->GetPosition(span.begin);
    absl::StrAppend(&line, " ", file->path(), ":", start.line);
    if (detail == Detail::kLines) continue;
    absl::StrAppend(&line, ":", start.column, " ", diagnostic.message);
    for (const Note& note : diagnostic.notes) absl::StrAppend(&line, "; note: ", note.message);
  }
  std::ranges::sort(lines);
  lines.push_back(absl::StrCat(report.summary.attributes, " attributes, ",
                               report.summary.unverified, " unverified, ", report.summary.bodies,
                               " bodies, ", report.summary.unverified_bodies, " unverified"));
  return absl::StrJoin(lines, "\n");
}

inline std::string CheckAndSummarize(const TestCase& test, Detail detail) {
  return Summarize(MakeWorkspace(test)->Check(), detail);
}

}  // namespace derivcheck::file_test

#endif  // DERIVCHECK_TOOLS_FILE_TEST_REPORT_SUMMARY_H_
