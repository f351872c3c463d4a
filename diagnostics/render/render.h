#ifndef DERIVCHECK_DIAGNOSTICS_RENDER_RENDER_H_
#define DERIVCHECK_DIAGNOSTICS_RENDER_RENDER_H_

#include <span>
#include <string>
#include <string_view>

#include "diagnostics/report.h"

namespace derivcheck {

// docs/output.md describes the formats.
std::string RenderText(const Report& report, bool use_color);
std::string RenderConcise(const Report& report, bool use_color);
std::string RenderJson(const Report& report);
std::string RenderSarif(const Report& report, std::string_view tool_version);
std::string RenderGitHub(const Report& report);
// Each of `checked_files` becomes a test case, including those without diagnostics.
std::string RenderJUnit(const Report& report, std::span<const std::string> checked_files);

// Render the number of diagnostics for each code instead of the diagnostics.
std::string RenderStatisticsText(const Report& report);
std::string RenderStatisticsJson(const Report& report);

// Renders `diagnostic` as RenderText does, without color.
std::string RenderDiagnostic(const Diagnostic& diagnostic);

// Returns the summary line, including its line terminator.
std::string RenderSummary(const Summary& summary);

// Returns "PATH:LINE:COLUMN" for the start of `location`.
std::string FormatLocation(Location location);

}  // namespace derivcheck

#endif  // DERIVCHECK_DIAGNOSTICS_RENDER_RENDER_H_
