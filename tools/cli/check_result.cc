#include "tools/cli/check_result.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "diagnostics/locations.h"
#include "service/parallel.h"

namespace derivcheck {

void CheckResult::AddProject(std::unique_ptr<Project> project, Report report) {
  ReleaseLastProject();
  ++project_count_;
  last_project_begin_ = report_.diagnostics.size();
  MergeReports(report_, std::move(report));
  std::ranges::copy(project->files(), std::back_inserter(checked_files_));
  last_project_ = std::move(project);
}

void CheckResult::AddFixes(FixOutcome outcome) {
  fixes_.applied += outcome.applied;
  std::ranges::move(outcome.changes, std::back_inserter(fixes_.changes));
}

void CheckResult::Finalize() {
  if (project_count_ > 1) FinalizeReport(report_);
}

size_t CheckResult::ChooseFixThreadCount() const {
  constexpr size_t kChangesPerThread = 8;
  return ChooseThreadCount(last_project_->workspace().options().jobs,
                           fixes_.changes.size() / kChangesPerThread);
}

void CheckResult::ReleaseLastProject() {
  std::map<const SourceFile*, const SourceFile*> copies;
  const auto retain = [&](Location& location) {
    if (location.file == nullptr) return;
    const SourceFile*& copy = copies[location.file];
    if (copy == nullptr) {
      copy = &retained_sources_.emplace_back(location.file->path(),
                                             std::string(location.file->text()));
    }
    location.file = copy;
  };
  for (Diagnostic& diagnostic : std::span(report_.diagnostics).subspan(last_project_begin_))
    ForEachLocation(diagnostic, retain);
  last_project_.reset();
}

absl::Status MakeNoFilesError(const ProjectRequest& request) {
  if (!request.module_list.empty()) {
    return absl::NotFoundError(
        absl::StrCat("no Swift files to report on in '", request.module_list, "'"));
  }
  return absl::NotFoundError(
      absl::StrCat("no Swift files in '",
                   request.paths.empty() ? "." : absl::StrJoin(request.paths, "', '"), "'"));
}

}  // namespace derivcheck
