#include "tools/cli/report_outputs.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "diagnostics/render/render.h"
#include "project/config.h"
#include "tools/cli/command.h"

namespace derivcheck {

std::vector<std::string> GetReportFormats() {
  return {"text", "concise", "json", "sarif", "github", "junit"};
}

std::string RenderReport(std::string_view format, const Report& report,
                         std::span<const std::string> files, bool use_color) {
  if (format == "concise") return RenderConcise(report, use_color);
  if (format == "json") return RenderJson(report);
  if (format == "sarif") return RenderSarif(report, kVersion);
  if (format == "github") return RenderGitHub(report);
  if (format == "junit") return RenderJUnit(report, files);
  return RenderText(report, use_color);
}

absl::StatusOr<std::vector<ReportOutput>> ParseOutputs(std::span<const std::string> arguments) {
  const std::vector<std::string> formats = GetReportFormats();
  std::vector<ReportOutput> outputs;
  std::set<std::filesystem::path> targets;
  for (const std::string& argument : arguments) {
    const auto make_error = [&](std::string_view reason) {
      return absl::InvalidArgumentError(
          absl::StrCat("invalid value '", argument, "' for '--output': ", reason));
    };
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(argument, absl::MaxSplits('=', 1));
    const auto& [format, path] = parts;
    if (path.empty() || std::ranges::count(formats, format) == 0) {
      return make_error("expected FORMAT=FILE, with one of " + absl::StrJoin(formats, ", "));
    }
    std::error_code error;
    std::filesystem::path target =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
    if (error) target = path;
    for (const std::filesystem::path& name : {std::filesystem::path(path), target}) {
      if (name.extension() == ".swift" || name.extension() == ".swiftinterface" ||
          name.filename() == kConfigName) {
        return make_error("a report does not replace a Swift file or a config file");
      }
    }
    // Devices such as /dev/null can take several reports.
    if (!targets.insert(target).second && !std::filesystem::is_character_file(target, error))
      return make_error("that file is named twice");
    outputs.push_back({format, path});
  }
  return outputs;
}

absl::Status CheckOutputsAreNotInputs(std::span<const ReportOutput> outputs,
                                      const InputLog& inputs) {
  for (const ReportOutput& output : outputs) {
    if (!inputs.WasRead(output.path)) continue;
    return absl::InvalidArgumentError(absl::StrCat("--output would overwrite '", output.path,
                                                   "', which is an input of this check"));
  }
  return absl::OkStatus();
}

}  // namespace derivcheck
