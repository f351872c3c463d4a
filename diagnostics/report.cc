#include "diagnostics/report.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>

namespace derivcheck {
namespace {

auto GetSortKey(const Diagnostic& diagnostic) {
  const Location& at = diagnostic.location;
  return std::tuple(std::string_view(at.file->path()), at.span.begin, diagnostic.severity,
                    Describe(diagnostic.code).code, std::string_view(diagnostic.message));
}

int CountBySeverity(const Report& report, Severity severity) {
  return static_cast<int>(std::ranges::count(report.diagnostics, severity, &Diagnostic::severity));
}

}  // namespace

void FinalizeReport(Report& report) {
  std::vector<Diagnostic>& all = report.diagnostics;
  for (Diagnostic& diagnostic : all) {
    TruncateMessage(diagnostic.message);
    for (Note& note : diagnostic.notes) TruncateMessage(note.message);
    for (Fix& fix : diagnostic.fixes) TruncateMessage(fix.title);
  }
  if (!std::ranges::is_sorted(all, {}, GetSortKey)) std::ranges::stable_sort(all, {}, GetSortKey);
  all.erase(std::ranges::unique(all, {}, GetSortKey).begin(), all.end());
  report.summary.errors = CountBySeverity(report, Severity::kError);
  report.summary.warnings = CountBySeverity(report, Severity::kWarning);
}

void MergeReports(Report& report, Report other) {
  std::ranges::move(other.diagnostics, std::back_inserter(report.diagnostics));
  report.summary.files += other.summary.files;
  report.summary.attributes += other.summary.attributes;
  report.summary.unverified += other.summary.unverified;
  report.summary.bodies += other.summary.bodies;
  report.summary.unverified_bodies += other.summary.unverified_bodies;
  report.summary.errors += other.summary.errors;
  report.summary.warnings += other.summary.warnings;
}

std::vector<CodeCount> CountByCode(const Report& report) {
  std::map<std::pair<Code, Severity>, CodeCount> rows_by_key;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    const CodeCount empty_row{diagnostic.code, diagnostic.severity};
    CodeCount& row =
        rows_by_key.try_emplace({diagnostic.code, diagnostic.severity}, empty_row).first->second;
    ++row.count;
    if (std::ranges::count(diagnostic.fixes, Applicability::kSafe, &Fix::applicability) > 0)
      ++row.fixable_count;
  }
  std::vector<CodeCount> rows;
  rows.reserve(rows_by_key.size());
  for (const auto& [key, row] : rows_by_key) rows.push_back(row);
  std::ranges::sort(rows, {}, [](const CodeCount& row) {
    return std::tuple(row.severity, -row.count, Describe(row.code).code);
  });
  return rows;
}

std::string_view GetSeverityName(Severity severity) {
  constexpr std::string_view kNames[] = {"error", "warning", "note"};
  return kNames[static_cast<size_t>(severity)];
}

std::string_view GetApplicabilityName(Applicability applicability) {
  constexpr std::string_view kNames[] = {"safe", "unsafe", "display-only"};
  return kNames[static_cast<size_t>(applicability)];
}

std::string FormatCount(int count, std::string_view noun) {
  if (count == 1) return absl::StrCat("1 ", noun);
  if (noun.ends_with('y')) return absl::StrCat(count, " ", noun.substr(0, noun.size() - 1), "ies");
  return absl::StrCat(count, " ", noun, "s");
}

}  // namespace derivcheck
