#ifndef DERIVCHECK_TOOLS_CLI_REPORT_OUTPUTS_H_
#define DERIVCHECK_TOOLS_CLI_REPORT_OUTPUTS_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "diagnostics/report.h"
#include "project/input_log.h"

namespace derivcheck {

// The first format is the default.
std::vector<std::string> GetReportFormats();

// `files` are the files that were checked.
std::string RenderReport(std::string_view format, const Report& report,
                         std::span<const std::string> files, bool use_color);

// An additional report to write to a file.
struct ReportOutput {
  std::string format;
  std::string path;
};

// Each of `arguments` is FORMAT=FILE.
absl::StatusOr<std::vector<ReportOutput>> ParseOutputs(std::span<const std::string> arguments);

// Fails if writing one of `outputs` would overwrite a file that `inputs` records as read.
absl::Status CheckOutputsAreNotInputs(std::span<const ReportOutput> outputs,
                                      const InputLog& inputs);

}  // namespace derivcheck

#endif  // DERIVCHECK_TOOLS_CLI_REPORT_OUTPUTS_H_
