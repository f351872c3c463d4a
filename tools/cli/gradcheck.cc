#include "gradcheck/gradcheck.h"

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gradcheck/subprocess.h"
#include "project/discover.h"
#include "project/disk.h"
#include "tools/cli/check_result.h"
#include "tools/cli/commands.h"
#include "tools/cli/report_outputs.h"

namespace derivcheck {
namespace {

// Leaves `value` unchanged if `text` is empty.
template <typename Integer>
absl::Status ParseIntegerFlag(std::string_view flag, const std::string& text, Integer minimum,
                              Integer maximum, Integer& value) {
  if (text.empty() || (absl::SimpleAtoi(text, &value) && value >= minimum && value <= maximum))
    return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(flag, " takes an integer from ", minimum, " to ",
                                                 maximum, ", not '", text, "'"));
}

// Replaces the status line on a terminal. An empty `step` erases it.
void PrintProgress(std::string_view step) {
  if (isatty(STDERR_FILENO) != 0) WriteAll(STDERR_FILENO, absl::StrCat("\r\x1b[K", step));
}

// The lines after the first are the compiler's output.
ExitCode PrintBuildError(const absl::Status& status) {
  const std::vector<std::string_view> lines = absl::StrSplit(status.message(), '\n');
  const ExitCode code = PrintError(lines[0]);
  for (size_t index = 1; index < lines.size(); ++index)
    PrintMessage(absl::StrCat("  ", lines[index]));
  return code;
}

class GradcheckCommand : public Command {
 public:
  void DeclareArguments(Arguments& arguments) override {
    arguments.AddPositionals(
        "PATH", request_.paths,
        "Files and directories (default: the current directory), as for check");
    arguments.AddOption(
        "--filter", options_.filter, "PATTERN",
        "Check only functions whose name or derivative's name contains this shell pattern");
    arguments.AddOption(
        "--samples", sample_count_, "N",
        "The number of inputs for each function (default: 256, or fewer if they are large)");
    arguments.AddOption("--seed", seed_, "N", "The seed of the random inputs (default: 1)");
    arguments.AddOption("--timeout", timeout_, "SECONDS",
                        "The time limit for one call (default: 5)");
    arguments.AddFlag("--optimize", options_.optimizes,
                      "Build with -O, or a package in the release configuration");
    arguments.AddOption("--emit-tests", test_path_, "FILE",
                        "Also write the checks of one module as a Swift Testing file");
    arguments.AddChoice("--format", format_, GetReportFormats(),
                        "The format of the report (default: text)");
    arguments.AddRepeatedOption("--output", output_arguments_, "FORMAT=FILE",
                                "Also write the report to a file. May be repeated");
    arguments.AddOption("--config", request_.config, "FILE",
                        "Read this instead of the nearest derivcheck.json");
    arguments.AddOption("--module-list", request_.module_list, "FILE",
                        "Check the modules that this JSON file lists");
    arguments.AddProjectSettings(request_.settings);
  }

  ExitCode Run() override {
    const absl::StatusOr<std::vector<ReportOutput>> outputs = ParseOutputs(output_arguments_);
    absl::Status status = outputs.status();
    if (status.ok()) status = ParseOptions();
    if (status.ok()) status = CheckProjects(*outputs);
    PrintProgress("");
    gradcheck::RaisePendingSignal();
    if (status.ok() && options_.emits_tests) status = WriteTests();
    if (!status.ok()) return PrintBuildError(status);

    const Report& report = result_.report();
    ExitCode code = Print(RenderReport(format_, report, result_.checked_files(), ShouldUseColor()),
                          report.summary.errors > 0 ? ExitCode::kFoundErrors : ExitCode::kSuccess);
    for (const auto& [format, path] : *outputs) {
      status = WriteFile(path, RenderReport(format, report, result_.checked_files(), false));
      if (!status.ok()) code = PrintError(status);
    }
    return code;
  }

 private:
  absl::Status ParseOptions() {
    constexpr int kMaxSampleCount = 1'000'000;
    constexpr int kMaxTimeoutSeconds = 86'400;
    gradcheck::SamplingOptions& sampling = options_.sampling;
    absl::Status status =
        ParseIntegerFlag("--samples", sample_count_, 1, kMaxSampleCount, sampling.sample_count);
    status.Update(ParseIntegerFlag<uint64_t>("--seed", seed_, 0, UINT64_MAX, sampling.seed));
    status.Update(
        ParseIntegerFlag("--timeout", timeout_, 1, kMaxTimeoutSeconds, sampling.timeout_seconds));
    options_.emits_tests = !test_path_.empty();
    options_.on_progress = PrintProgress;
    std::ranges::copy(gradcheck::GetRequiredSettings(), std::back_inserter(request_.settings));
    if (!options_.emits_tests || GetFileInfo(test_path_.c_str()).kind != FileKind::kFile)
      return status;
    const absl::StatusOr<FileContents> existing = ReadFile(test_path_);
    status.Update(existing.status());
    if (existing.ok() && !existing->text.empty() &&
        !existing->text.starts_with(gradcheck::kTestFileHeader)) {
      status.Update(absl::InvalidArgumentError(absl::StrCat(
          "--emit-tests would overwrite '", test_path_, "', which it did not generate")));
    }
    return status;
  }

  absl::Status CheckProjects(const std::vector<ReportOutput>& outputs) {
    const InputLog input_log;
    absl::StatusOr<Projects> projects = OpenProjects(request_);
    if (!projects.ok()) return projects.status();
    if (absl::Status status = CheckOutputsAreNotInputs(outputs, input_log); !status.ok())
      return status;
    gradcheck::InterceptTerminationSignals();
    int selected_count = 0;
    for (std::unique_ptr<Project>& project : *projects) {
      if (!project->has_selected_files()) continue;
      absl::StatusOr<gradcheck::GradcheckResult> result =
          gradcheck::RunGradcheck(*project, options_);
      if (!result.ok()) return result.status();
      selected_count += result->selected_count;
      std::ranges::move(result->test_files, std::back_inserter(test_files_));
      std::ranges::move(result->omitted_tests, std::back_inserter(omitted_tests_));
      result_.AddProject(std::move(project), std::move(result->report));
    }
    if (result_.empty()) return MakeNoFilesError(request_);
    if (selected_count == 0 && !options_.filter.empty()) {
      return absl::NotFoundError(
          absl::StrCat("no attribute matches --filter '", options_.filter, "'"));
    }
    result_.Finalize();
    return absl::OkStatus();
  }

  absl::Status WriteTests() const {
    if (test_files_.size() != 1) {
      return absl::InvalidArgumentError(
          absl::StrCat("--emit-tests needs exactly one module with attributes, but there are ",
                       test_files_.size(), "; pass the directory of one module"));
    }
    for (const std::string& name : omitted_tests_) {
      PrintMessage(absl::StrCat("the tests omit '", name,
                                "', which needs private access or does not build"));
    }
    return WriteFile(test_path_, test_files_[0]);
  }

  ProjectRequest request_;
  gradcheck::GradcheckOptions options_;
  std::string sample_count_;
  std::string seed_;
  std::string timeout_;
  std::string test_path_;
  std::string format_;
  std::vector<std::string> output_arguments_;

  CheckResult result_;
  std::vector<std::string> test_files_;
  std::vector<std::string> omitted_tests_;
};

}  // namespace

Subcommand MakeGradcheckSubcommand() {
  return {
      "gradcheck", "Build and run the derivatives, and compare them with finite differences",
      std::make_unique<GradcheckCommand>(),
      R"(This is the only command that needs a Swift toolchain, and the only one that runs your code:
the package manifest, build plugins, and each function with an attribute, on random inputs. It
builds a copy, and does not change your files.

Examples:
  derivcheck gradcheck                       The current package or directory
  derivcheck gradcheck --filter softplus     Only the functions with that name
  derivcheck gradcheck Sources/Model --emit-tests Tests/ModelTests/Gradcheck.swift

The exit status is 0 with no errors, 1 with errors, and 2 if the code could not be built.)"};
}

}  // namespace derivcheck
