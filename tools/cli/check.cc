#include <chrono>
#include <optional>
#include <set>
#include <thread>
#include <utility>

#include "absl/strings/str_join.h"
#include "diagnostics/render/render.h"
#include "project/discover.h"
#include "project/disk.h"
#include "project/file_transaction.h"
#include "project/input_log.h"
#include "service/parallel.h"
#include "tools/cli/check_result.h"
#include "tools/cli/commands.h"
#include "tools/cli/diff.h"
#include "tools/cli/heap.h"
#include "tools/cli/report_outputs.h"

namespace derivcheck {
namespace {

ExitCode GetExitCode(const Report& report) {
  return report.summary.errors > 0 ? ExitCode::kFoundErrors : ExitCode::kSuccess;
}

std::string DescribeFixes(const FixOutcome& outcome) {
  return absl::StrCat(outcome.applied, outcome.applied == 1 ? " fix" : " fixes", " in ",
                      FormatCount(static_cast<int>(outcome.changes.size()), "file"));
}

class CheckCommand : public Command {
 public:
  void DeclareArguments(Arguments& arguments) override {
    arguments.AddPositionals("PATH", request_.paths,
                             "Files and directories (default: the working directory). Those "
                             "outside a package form one module");
    arguments.AddChoice("--format", format_, GetReportFormats(),
                        "The report format (default: text)");
    arguments.AddRepeatedOption("--output", output_arguments_, "FORMAT=FILE",
                                "Also write the report to a file. May be repeated");
    arguments.AddFlag("--statistics", prints_statistics_,
                      "Print a count for each code instead of the diagnostics");
    arguments.AddChoice("--color", color_, {"auto", "always", "never"},
                        "When to use color (default: auto)");
    arguments.AddFlag("--fix", fix_, "Apply safe fixes, then report the remaining diagnostics");
    arguments.AddFlag("--diff", diff_, "Print what --fix would change, and write nothing");
    arguments.AddFlag("--unsafe-fixes", unsafe_fixes_,
                      "With --fix or --diff, add fixes that may change an interface or a result");
    arguments.AddFlag("--update-baseline", updates_baseline_,
                      "Record the current warnings and notes in the baseline file");
    arguments.AddFlag("--watch", watch_, "Check again whenever an input file changes");
    arguments.AddFlag(
        "--report-only", paths_filter_report_,
        "Load the working directory as usual, and use the PATH files only to filter the report");
    arguments.AddOption("--stdin-filename", stdin_filename_, "FILE",
                        "Check standard input as the contents of this file");
    arguments.AddOption("--config", request_.config, "FILE",
                        "Read this file instead of the nearest derivcheck.json");
    arguments.AddOption("--module-list", request_.module_list, "FILE",
                        "Check the modules that a build system lists in this JSON file");
    arguments.AddProjectSettings(request_.settings);
  }

  ExitCode Run() override {
    if (const char* conflict = FindFlagConflict()) return PrintError(conflict);
    absl::StatusOr<std::vector<ReportOutput>> outputs = ParseOutputs(output_arguments_);
    if (!outputs.ok()) return PrintError(outputs.status());
    outputs_ = *std::move(outputs);
    TuneHeapForOneRun();
    if (const absl::Status status = CompleteRequest(); !status.ok()) return PrintError(status);
    if (!watch_) return RunOnce();
    while (true) {
      if (IsStdoutTerminal()) Print("\x1b[H\x1b[2J");
      RunOnce();
      PrintMessage("watching for changes");
      constexpr std::chrono::milliseconds kPollInterval(200);
      while (!input_log_->HasChanged()) std::this_thread::sleep_for(kPollInterval);
    }
  }

 private:
  // Returns null if the flags are compatible.
  const char* FindFlagConflict() const {
    const bool reads_stdin = !stdin_filename_.empty();
    const bool has_paths =
        !request_.paths.empty() && request_.paths != std::vector<std::string>{"-"};
    if (unsafe_fixes_ && !fix_ && !diff_) return "--unsafe-fixes needs --fix or --diff";
    if (diff_ && format_ != "text") return "--diff prints a patch, so it takes no --format";
    if (diff_ && !output_arguments_.empty())
      return "--diff prints a patch, so it takes no --output";
    if (diff_ && prints_statistics_) return "--diff prints a patch, so it takes no --statistics";
    if (prints_statistics_ && format_ != "text" && format_ != "concise" && format_ != "json") {
      return "--statistics needs the text, concise or json format";
    }
    if (reads_stdin && (has_paths || paths_filter_report_ || !request_.module_list.empty())) {
      return "--stdin-filename takes no PATH, --report-only or --module-list";
    }
    if (watch_ && (fix_ || diff_ || reads_stdin || paths_filter_report_)) {
      return "--watch takes no --fix, --diff, --stdin-filename or --report-only";
    }
    if (updates_baseline_ && (fix_ || diff_ || reads_stdin || watch_)) {
      return "--update-baseline takes no --fix, --diff, --stdin-filename or --watch";
    }
    return nullptr;
  }

  absl::Status CompleteRequest() {
    request_.may_create_baseline = updates_baseline_;
    if (paths_filter_report_) {
      for (const std::string& path : std::exchange(request_.paths, {})) {
        const FileInfo info = GetFileInfo(path.c_str());
        if (info.kind == FileKind::kMissing) return MakeIoError("read", path, info.error);
        if (info.kind != FileKind::kFile) {
          return absl::InvalidArgumentError(
              absl::StrCat("--report-only takes files, but '", path, "' is not one"));
        }
        reported_file_ids_.insert(info.id);
      }
    }
    if (stdin_filename_.empty()) return absl::OkStatus();
    absl::StatusOr<std::string> text = ReadStandardInput();
    if (!text.ok()) return text.status();
    request_.paths.clear();
    request_.overlay = {DiskPath::GetWorkingDirectory() / stdin_filename_, *std::move(text)};
    return absl::OkStatus();
  }

  ExitCode RunOnce() {
    if (watch_ || !outputs_.empty()) input_log_.emplace();
    result_.emplace();
    absl::Status status = ForEachProject(request_, [this](std::unique_ptr<Project> project) {
      return CheckProject(std::move(project));
    });
    if (status.ok() && result_->empty()) status = MakeNoFilesError(request_);
    if (status.ok() && input_log_) status = CheckOutputsAreNotInputs(outputs_, *input_log_);
    if (!status.ok()) return PrintError(status);
    result_->Finalize();
    if (diff_) return PrintDiff();
    if (fix_ && !request_.overlay) {
      if (status = WriteFixes(); !status.ok()) return PrintError(status);
    }
    return WriteReports();
  }

  absl::Status CheckProject(std::unique_ptr<Project> project) {
    if (!project->has_selected_files()) return absl::OkStatus();
    if (paths_filter_report_) project->RestrictToFiles(reported_file_ids_);
    absl::StatusOr<Report> report = updates_baseline_ ? project->UpdateBaseline()
                                    : fix_ || diff_   ? FixInMemory(*project)
                                                      : project->Check();
    if (!report.ok()) return report.status();
    result_->AddProject(std::move(project), *std::move(report));
    return absl::OkStatus();
  }

  // Returns the report of the fixed code, or for --diff only the summary of the unfixed code.
  absl::StatusOr<Report> FixInMemory(Project& project) {
    Report report;
    std::optional<Summary> unfixed_summary;
    absl::Status status;
    const auto check = [&]() -> const Report& {
      // A fix may have added an import.
      if (unfixed_summary) status.Update(project.LoadImports());
      report = project.Check();
      if (!unfixed_summary) unfixed_summary = report.summary;
      return report;
    };
    FixOutcome outcome =
        ApplyFixes(project.workspace(), project.GetFixableFiles(), unsafe_fixes_, check);
    if (!status.ok()) return status;
    if (!outcome.converged) {
      return absl::AbortedError(
          absl::StrCat("fixes still remain after ", kMaxFixRounds, " rounds; no file was written"));
    }
    result_->AddFixes(std::move(outcome));
    if (diff_) return Report{.summary = *unfixed_summary};
    return report;
  }

  absl::Status WriteFixes() const {
    std::vector<Replacement> replacements;
    for (const auto& [path, before, after] : result_->fixes().changes)
      replacements.push_back({path, before, after});
    absl::Status status = ReplaceFiles(replacements, result_->ChooseFixThreadCount());
    if (status.ok()) PrintMessage("applied " + DescribeFixes(result_->fixes()));
    return status;
  }

  ExitCode PrintDiff() const {
    const std::vector<FileChange>& changes = result_->fixes().changes;
    std::vector<std::string> patches(changes.size());
    const bool is_for_terminal = IsStdoutTerminal();
    ParallelFor(patches.size(), result_->ChooseFixThreadCount(), [&](size_t index) {
      const auto& [path, before, after] = changes[index];
      patches[index] = MakeUnifiedDiff(path, before, after, is_for_terminal);
    });
    const ExitCode code = Print(absl::StrJoin(patches, ""), GetExitCode(result_->report()));
    PrintMessage("would apply " + DescribeFixes(result_->fixes()));
    return code;
  }

  std::string RenderMainReport() const {
    const Report& report = result_->report();
    if (prints_statistics_)
      return format_ == "json" ? RenderStatisticsJson(report) : RenderStatisticsText(report);
    const bool use_color = color_ == "auto" ? ShouldUseColor() : color_ == "always";
    return RenderReport(format_, report, result_->checked_files(), use_color);
  }

  ExitCode WriteReports() const {
    ExitCode code = GetExitCode(result_->report());
    if (fix_ && request_.overlay) {
      // As a filter, the command writes the fixed source to standard output.
      const std::vector<FileChange>& changes = result_->fixes().changes;
      PrintToStderr(RenderMainReport());
      code = Print(changes.empty() ? request_.overlay->text : changes[0].after, code);
    } else {
      code = Print(RenderMainReport(), code);
    }
    for (const auto& [format, path] : outputs_) {
      const absl::Status status =
          WriteFile(path, RenderReport(format, result_->report(), result_->checked_files(), false));
      if (!status.ok()) code = PrintError(status);
    }
    return code;
  }

  ProjectRequest request_;
  std::string format_;
  std::string color_;
  std::string stdin_filename_;
  std::vector<std::string> output_arguments_;
  bool prints_statistics_ = false;
  bool fix_ = false;
  bool diff_ = false;
  bool unsafe_fixes_ = false;
  bool updates_baseline_ = false;
  bool watch_ = false;
  bool paths_filter_report_ = false;

  std::vector<ReportOutput> outputs_;
  std::set<FileId> reported_file_ids_;
  std::optional<InputLog> input_log_;
  std::optional<CheckResult> result_;
};

}  // namespace

Subcommand MakeCheckSubcommand() {
  return {"check", "Check files, directories or packages", std::make_unique<CheckCommand>(),
          R"(Examples:
  derivcheck check                                    The current package or directory
  derivcheck check Sources/Model/Loss.swift           One file, in the context of its module
  derivcheck check --module Lib=lib --module App=app  Modules without a package
  derivcheck check --output sarif=report.sarif        Text, and a copy for code scanning

The exit status is 0 with no errors, 1 with errors, and 2 if the check could not run.)"};
}

}  // namespace derivcheck
