#ifndef DERIVCHECK_GRADCHECK_GRADCHECK_H_
#define DERIVCHECK_GRADCHECK_GRADCHECK_H_

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gradcheck/source_writer.h"
#include "gradcheck/toolchain.h"
#include "project/project.h"
#include "project/settings.h"

namespace derivcheck::gradcheck {

struct GradcheckOptions {
  SamplingOptions sampling;
  std::string filter;  // See MakePlan().
  bool optimizes = false;
  bool emits_tests = false;
  ProgressCallback on_progress;
};

struct GradcheckResult {
  Report report;
  int selected_count = 0;                  // The valid attributes that match the filter.
  std::vector<std::string> test_files;     // One for each module, if requested.
  std::vector<std::string> omitted_tests;  // The probes that the test files lack.
};

// The settings under which to open a project, so that the checker sees what swiftc will build.
std::vector<Assignment> GetRequiredSettings();

// Builds and runs the derivatives in the files of `project`. Fails if there is no toolchain, if a
// module does not build, or after an intercepted signal.
absl::StatusOr<GradcheckResult> RunGradcheck(Project& project, const GradcheckOptions& options);

}  // namespace derivcheck::gradcheck

#endif  // DERIVCHECK_GRADCHECK_GRADCHECK_H_
