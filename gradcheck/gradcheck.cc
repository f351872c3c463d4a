#include "gradcheck/gradcheck.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <map>
#include <mutex>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gradcheck/module_builder.h"
#include "gradcheck/planner.h"
#include "project/disk.h"
#include "service/parallel.h"
#include "service/unverified_aggregator.h"

namespace derivcheck::gradcheck {
namespace {

// The runtime limits the time of each probe to a smaller multiple of the timeout of one call.
constexpr int kIdleTimeoutFactor = 24;
// Each runner process instantiates the same generic metadata again.
constexpr size_t kMinProbesPerProcess = 8;

struct Outcome {
  std::string status;  // "passed", "unverified" or a diagnostic code.
  std::string message;
  std::vector<std::string> notes;
};

// Runs the executable on several shards. The result is keyed by probe index.
absl::StatusOr<std::map<size_t, Outcome>> RunProbes(const ModulePlan& plan,
                                                    const std::filesystem::path& executable,
                                                    const BuildContext& context,
                                                    const GradcheckOptions& options) {
  std::map<size_t, Outcome> outcomes;
  absl::Status status;
  std::mutex mutex;
  const auto parse_line = [&](std::string_view line) {
    const std::vector<std::string> fields = absl::StrSplit(line, '\t');
    size_t index = 0;
    if (fields.size() < 4 || fields[0] != "gradcheck-result" ||
        !absl::SimpleAtoi(fields[1], &index))
      return;
    const std::lock_guard lock(mutex);
    outcomes[index] = {fields[2], fields[3], {fields.begin() + 4, fields.end()}};
    options.on_progress(absl::StrCat("checking ", plan.module_name, ": ", outcomes.size(), " of ",
                                     plan.probes.size()));
  };
  const SamplingOptions& sampling = options.sampling;
  const size_t shard_count = ChooseThreadCount(context.workspace.options().jobs,
                                               plan.probes.size() / kMinProbesPerProcess);
  ParallelFor(shard_count, shard_count, [&](size_t shard) {
    const absl::Status shard_status =
        RunProcess({{executable, absl::StrCat(sampling.sample_count), absl::StrCat(sampling.seed),
                     absl::StrCat(sampling.timeout_seconds), absl::StrCat(shard),
                     absl::StrCat(shard_count)},
                    context.temporary_directory,
                    parse_line,
                    std::chrono::seconds(sampling.timeout_seconds) * kIdleTimeoutFactor})
            .status();
    const std::lock_guard lock(mutex);
    status.Update(shard_status);
  });
  if (!status.ok()) return status;
  return outcomes;
}

Diagnostic DiagnoseFinding(Code code, Location location, const Probe& probe,
                           const Outcome& outcome) {
  Diagnostic diagnostic =
      code == Code::kWrongValue       ? Diagnose<Code::kWrongValue>(location, outcome.message)
      : code == Code::kDerivativeTrap ? Diagnose<Code::kDerivativeTrap>(location, outcome.message)
                                      : Diagnose<Code::kWrongGradient>(location, outcome.message);
  if (!probe.instantiation.empty())
    diagnostic.notes.push_back({{}, "generic arguments: " + probe.instantiation});
  for (const std::string& note : outcome.notes)
    TruncateMessage(diagnostic.notes.emplace_back(Note{{}, note}).message);
  return diagnostic;
}

// Appends at most one diagnostic for each attribute, and returns the number that are unverified.
int DiagnoseOutcomes(ModulePlan& plan, const std::map<size_t, Outcome>& outcomes,
                     std::vector<Diagnostic>& diagnostics) {
  std::vector<bool> has_finding(plan.attributes.size());
  for (size_t index = 0; index < plan.probes.size(); ++index) {
    const Probe& probe = plan.probes[index];
    PlannedAttribute& attribute = plan.attributes[probe.attribute_index];
    const auto mark_unverified = [&](const auto&... reason) {
      if (!attribute.unverified_reason.empty()) return;
      attribute.unverified_reason = absl::StrCat(
          probe.instantiation.empty() ? "" : absl::StrCat("with ", probe.instantiation, ", "),
          reason...);
    };
    for (const Route& route : probe.routes) {
      if (route.build_error.empty()) continue;
      mark_unverified(
          route.kind == "compiler" ? "a call through 'valueWithPullback'" : "a generated call",
          " does not build: ", route.build_error);
    }
    const auto outcome = outcomes.find(index);
    if (outcome == outcomes.end()) {
      mark_unverified(
          "the test executable stopped early; a global variable's initializer may trap or hang");
    } else if (outcome->second.status == "unverified") {
      mark_unverified(outcome->second.message);
    } else if (const std::optional<Code> code = FindCode(outcome->second.status);
               code && !has_finding[probe.attribute_index]) {
      has_finding[probe.attribute_index] = true;
      diagnostics.push_back(DiagnoseFinding(*code, attribute.location, probe, outcome->second));
    }
  }
  int unverified_count = 0;
  for (size_t index = 0; index < plan.attributes.size(); ++index) {
    const PlannedAttribute& attribute = plan.attributes[index];
    if (has_finding[index] || attribute.unverified_reason.empty()) continue;
    diagnostics.push_back(
        Diagnose<Code::kUnverified>(attribute.location, "attribute", attribute.unverified_reason));
    ++unverified_count;
  }
  return unverified_count;
}

// Limits the checker's own warnings to those about code that it could not check.
void SelectCoverageDiagnostics(Workspace& workspace) {
  Options options = workspace.options();
  if (!options.selected.empty()) return;
  for (size_t index = 0; index < std::size(kDescriptors); ++index) {
    const auto code = static_cast<Code>(index);
    if (FailsStrictMode(code) || code == Code::kInvalidIgnoreComment)
      options.selected.push_back(code);
  }
  workspace.SetOptions(std::move(options));
}

absl::Status RunModules(Project& project, Plan& plan, const GradcheckOptions& options,
                        GradcheckResult& result, std::vector<Diagnostic>& diagnostics,
                        int& unverified_count) {
  std::string temporary_directory =
      std::filesystem::absolute(std::filesystem::temp_directory_path()) / "derivcheck-XXXXXX";
  if (mkdtemp(temporary_directory.data()) == nullptr)
    return MakeIoError("create", temporary_directory, errno);
  // swiftc leaves files in TMPDIR, especially when it is interrupted.
  const std::string parent_directory = std::filesystem::path(temporary_directory).parent_path();
  setenv("TMPDIR", temporary_directory.c_str(), 1);
  const absl::Cleanup remove_directory = [&] {
    setenv("TMPDIR", parent_directory.c_str(), 1);
    std::error_code ignored;
    std::filesystem::remove_all(temporary_directory, ignored);
  };
  const BuildSettings& settings = project.build_settings();
  const absl::StatusOr<Toolchain> toolchain =
      PrepareToolchain(settings.toolchain, temporary_directory, options.on_progress);
  if (!toolchain.ok()) return toolchain.status();
  const BuildContext context{project.workspace(), *toolchain, temporary_directory,
                             settings.import_paths, options.optimizes};
  const absl::StatusOr<std::unique_ptr<ModuleBuilder>> builder =
      settings.package_root ? MakePackageBuilder(context, *settings.package_root)
                            : MakeStandaloneBuilder(context);
  if (!builder.ok()) return builder.status();

  for (ModulePlan& module : plan.modules) {
    options.on_progress("building " + module.module_name);
    if (absl::Status status = BuildWithRecovery(**builder, module); !status.ok()) return status;
    const auto outcomes = RunProbes(module, (*builder)->GetExecutablePath(), context, options);
    if (!outcomes.ok()) return outcomes.status();
    unverified_count += DiagnoseOutcomes(module, *outcomes, diagnostics);
    result.selected_count += static_cast<int>(module.attributes.size());
    if (options.emits_tests) {
      result.test_files.push_back(WriteTestFile(module, options.sampling,
                                                /*imports_module=*/module.module_name != "main",
                                                result.omitted_tests));
    }
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<Assignment> GetRequiredSettings() {
  return {{"class-parameters", "values"}, {"skip-bodies", "true"}, {"define", "GRADCHECK"}};
}

absl::StatusOr<GradcheckResult> RunGradcheck(Project& project, const GradcheckOptions& options) {
  Workspace& workspace = project.workspace();
  if (workspace.options().os != kHostOs || workspace.options().arch != kHostArch) {
    return absl::InvalidArgumentError(
        "gradcheck runs code on this machine, so --os and --arch must describe it");
  }
  SelectCoverageDiagnostics(workspace);
  Plan plan = MakePlan(workspace, project.files(), options.filter);
  GradcheckResult result;
  std::vector<Diagnostic> diagnostics;
  int unverified_count = 0;
  try {
    if (absl::Status status =
            RunModules(project, plan, options, result, diagnostics, unverified_count);
        !status.ok())
      return status;
  } catch (const std::filesystem::filesystem_error& error) {
    return MakeIoError("access", error.path1().string(), error.code().value());
  }
  result.report = project.Check(std::move(diagnostics));
  result.report.summary.attributes -= plan.excluded_count;
  result.report.summary.unverified += unverified_count;
  return result;
}

}  // namespace derivcheck::gradcheck
