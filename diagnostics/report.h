#ifndef DERIVCHECK_DIAGNOSTICS_REPORT_H_
#define DERIVCHECK_DIAGNOSTICS_REPORT_H_

#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/diagnostic.h"

namespace derivcheck {

struct Summary {
  int files = 0;
  int attributes = 0;
  int unverified = 0;  // Attributes, plus each problem that may hide attributes.
  int errors = 0;
  int warnings = 0;
  int bodies = 0;  // Differentiated bodies, including the unverified ones.
  int unverified_bodies = 0;
};

// The result of a check. Every diagnostic has a file.
struct Report {
  std::vector<Diagnostic> diagnostics;
  Summary summary;
};

// Sorts the diagnostics by path and position, removes duplicates, and counts errors and warnings.
void FinalizeReport(Report& report);

// Appends `other`, which covers different files, to `report`. The result is not sorted.
void MergeReports(Report& report, Report other);

struct CodeCount {
  Code code;
  Severity severity;
  int count = 0;
  int fixable_count = 0;  // The diagnostics that have a safe fix.
};

// Groups the diagnostics by code and severity: errors first, then by descending count.
std::vector<CodeCount> CountByCode(const Report& report);

std::string_view GetSeverityName(Severity severity);
std::string_view GetApplicabilityName(Applicability applicability);

// Returns "1 file", "2 files" or "2 bodies". `noun` must have a regular plural.
std::string FormatCount(int count, std::string_view noun);

}  // namespace derivcheck

#endif  // DERIVCHECK_DIAGNOSTICS_REPORT_H_
