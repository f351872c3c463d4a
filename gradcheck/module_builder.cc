#include "gradcheck/module_builder.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gradcheck/source_writer.h"

namespace derivcheck::gradcheck {
namespace {

// Limits the builds that search for the cause of a failure that names no generated function.
constexpr int kMaxBisectionBuilds = 16;
constexpr size_t kMaxReportedOutputLines = 40;

// Maps each generated function that `line` mentions to `reason`.
void CollectMentions(std::string_view line, std::string_view reason,
                     std::map<FunctionId, std::string>& failures) {
  for (size_t offset = 0;
       (offset = line.find(kGeneratedPrefix, offset)) != std::string_view::npos;) {
    offset += kGeneratedPrefix.size();
    FunctionId id = 0;
    if (absl::SimpleAtoi(line.substr(offset, line.find('_', offset) - offset), &id))
      failures.try_emplace(id, reason);
  }
}

// The generated functions that have errors in the compiler's output, each with the error's message.
std::map<FunctionId, std::string> FindFailedFunctions(std::string_view output) {
  constexpr std::string_view kErrorLabel = ": error: ";
  std::map<FunctionId, std::string> failures;
  std::string last_error;
  for (const std::string_view line : absl::StrSplit(output, '\n')) {
    if (const size_t label = line.find(kErrorLabel); label != std::string_view::npos) {
      last_error = line.substr(label + kErrorLabel.size());
      CollectMentions(line.substr(0, label), last_error, failures);
    } else if (absl::StrContains(line, "\tWhile ")) {
      CollectMentions(line, "swiftc crashes", failures);
    } else if (absl::StrContains(line, ": warning: ")) {
      last_error.clear();
    } else if (absl::StrContains(line, ": note: ") && !last_error.empty()) {
      CollectMentions(line.substr(0, line.find(": note: ")), last_error, failures);
    }
  }
  return failures;
}

// The first errors in `output`, or its last lines if it has none.
std::string SummarizeOutput(std::string_view output) {
  std::vector<std::string_view> lines = absl::StrSplit(output, '\n', absl::SkipEmpty());
  const auto first_error = std::ranges::find_if(
      lines, [](std::string_view line) { return absl::StrContains(line, "error:"); });
  size_t begin = static_cast<size_t>(first_error - lines.begin());
  if (first_error == lines.end()) begin -= std::min(begin, kMaxReportedOutputLines);
  std::string summary;
  for (const std::string_view line :
       std::span(lines).subspan(begin, std::min(lines.size() - begin, kMaxReportedOutputLines))) {
    absl::StrAppend(&summary, "\n", line);
  }
  return summary;
}

class BuildRecovery {
 public:
  BuildRecovery(ModuleBuilder& builder, ModulePlan& plan) : builder_(builder), plan_(plan) {}

  absl::Status Run() {
    while (true) {
      const absl::StatusOr<ProcessResult> result = builder_.Build(plan_);
      if (!result.ok() || result->succeeded) return result.status();
      const std::vector<Route*> enabled = CollectEnabledRoutes();
      if (DisableFailedRoutes(result->output)) continue;
      const absl::StatusOr<ProcessResult> baseline =
          enabled.empty() ? result : BuildOnly(enabled, {});
      if (!baseline.ok()) return baseline.status();
      if (!baseline->succeeded) {
        return absl::FailedPreconditionError(absl::StrCat(
            "module '", plan_.module_name, "' does not build:", SummarizeOutput(baseline->output)));
      }
      if (absl::Status status = DisableByBisection(enabled); !status.ok()) return status;
    }
  }

 private:
  std::vector<Route*> CollectEnabledRoutes() {
    std::vector<Route*> routes;
    for (Probe& probe : plan_.probes) {
      for (Route& route : probe.routes) {
        if (route.build_error.empty()) routes.push_back(&route);
      }
    }
    return routes;
  }

  // Returns whether `output` names a function of some enabled route.
  bool DisableFailedRoutes(std::string_view output) {
    const std::map<FunctionId, std::string> failures = FindFailedFunctions(output);
    bool has_disabled = false;
    for (Probe& probe : plan_.probes) {
      for (Route& route : probe.routes) {
        for (const FunctionId id : CollectFunctions(plan_, probe, route)) {
          if (!route.build_error.empty() || !failures.contains(id)) continue;
          route.build_error = failures.at(id);
          has_disabled = true;
        }
      }
    }
    return has_disabled;
  }

  absl::StatusOr<ProcessResult> BuildOnly(std::span<Route* const> enabled,
                                          std::span<Route* const> subset) {
    for (Route* route : enabled) route->build_error = "excluded";
    for (Route* route : subset) route->build_error.clear();
    absl::StatusOr<ProcessResult> result = builder_.Build(plan_);
    for (Route* route : enabled) route->build_error.clear();
    return result;
  }

  // Disables a failing route, or a range that contains one if the limit on builds is reached.
  absl::Status DisableByBisection(std::span<Route* const> enabled) {
    std::span<Route* const> candidates = enabled;
    while (candidates.size() > 1 && bisection_build_count_++ < kMaxBisectionBuilds) {
      const std::span<Route* const> first_half = candidates.first(candidates.size() / 2);
      const absl::StatusOr<ProcessResult> result = BuildOnly(enabled, first_half);
      if (!result.ok()) return result.status();
      candidates = result->succeeded ? candidates.subspan(first_half.size()) : first_half;
    }
    for (Route* route : candidates) {
      route->build_error = candidates.size() == 1 ? "swiftc crashes or the link fails"
                                                  : "swiftc crashes or the link fails for this or "
                                                    "another function; select fewer with --filter";
    }
    return absl::OkStatus();
  }

  ModuleBuilder& builder_;
  ModulePlan& plan_;
  int bisection_build_count_ = 0;
};

}  // namespace

std::vector<const ParsedFile*> BuildContext::GetModuleFiles(std::string_view module_name) const {
  std::vector<const ParsedFile*> files;
  for (const std::string& path : workspace.AllFiles()) {
    if (workspace.ModuleOf(path)->name == module_name && !path.ends_with(".swiftinterface"))
      files.push_back(workspace.Parsed(path));
  }
  return files;
}

absl::Status BuildWithRecovery(ModuleBuilder& builder, ModulePlan& plan) {
  return BuildRecovery(builder, plan).Run();
}

}  // namespace derivcheck::gradcheck
