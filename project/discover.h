#ifndef DERIVCHECK_PROJECT_DISCOVER_H_
#define DERIVCHECK_PROJECT_DISCOVER_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "project/project.h"
#include "project/settings.h"

namespace derivcheck {

struct ProjectRequest {
  // Files and directories. The default is the working directory, unless `settings` define modules
  // and the working directory is not a package root.
  std::vector<std::string> paths;
  std::vector<Assignment> settings;  // Applied after those of derivcheck.json.
  std::string config;  // If not empty, it is read instead of the nearest derivcheck.json.
  // If not empty, it replaces `paths`, and no manifest or config file is searched for.
  std::string module_list;
  std::optional<FileOverlay> overlay;  // If set, it replaces `paths`.
  bool may_create_baseline = false;
};

using Projects = std::vector<std::unique_ptr<Project>>;

// Opens one project for each package that contains or is below one of the paths, and one for all
// other files. There is always at least one project, which may have no files. Each is passed to
// `consume` before the next is opened, so that the caller can bound its memory use.
absl::Status ForEachProject(const ProjectRequest& request,
                            absl::FunctionRef<absl::Status(std::unique_ptr<Project>)> consume);

// Returns all projects of ForEachProject().
absl::StatusOr<Projects> OpenProjects(const ProjectRequest& request);

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_DISCOVER_H_
