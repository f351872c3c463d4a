#ifndef DERIVCHECK_TOOLS_CLI_CHECK_RESULT_H_
#define DERIVCHECK_TOOLS_CLI_CHECK_RESULT_H_

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "project/discover.h"
#include "project/project.h"
#include "service/fix.h"

namespace derivcheck {

// Accumulates the results of checking several projects. Only the last project stays in memory.
class CheckResult {
 public:
  // Takes ownership of `project`, into which `report` points.
  void AddProject(std::unique_ptr<Project> project, Report report);
  void AddFixes(FixOutcome outcome);
  // Call this after the last project.
  void Finalize();

  bool empty() const { return project_count_ == 0; }
  const Report& report() const { return report_; }
  const std::vector<std::string>& checked_files() const { return checked_files_; }
  const FixOutcome& fixes() const { return fixes_; }
  // The number of threads for writing or formatting the fixed files.
  size_t ChooseFixThreadCount() const;

 private:
  // Copies the source files to which the last project's diagnostics refer, and destroys it.
  void ReleaseLastProject();

  Report report_;
  std::vector<std::string> checked_files_;
  FixOutcome fixes_;
  size_t project_count_ = 0;
  std::unique_ptr<Project> last_project_;
  size_t last_project_begin_ = 0;  // The index of its first diagnostic.
  std::deque<SourceFile> retained_sources_;
};

// The error for a `request` that selects no Swift file.
absl::Status MakeNoFilesError(const ProjectRequest& request);

}  // namespace derivcheck

#endif  // DERIVCHECK_TOOLS_CLI_CHECK_RESULT_H_
