#ifndef DERIVCHECK_SERVICE_FIX_H_
#define DERIVCHECK_SERVICE_FIX_H_

#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "service/workspace.h"

namespace derivcheck {

inline constexpr int kMaxFixRounds = 50;

struct FileChange {
  std::string path;
  std::string before;
  std::string after;
};

struct FixOutcome {
  int applied = 0;
  // False if fixes remain after kMaxFixRounds. The workspace is then restored.
  bool converged = true;
  std::vector<FileChange> changes;  // Sorted by path.
};

// Repeatedly checks `paths` and applies fixes in memory, until none remains. For each diagnostic,
// applies the first fix that is allowed and edits only files in `paths`.
FixOutcome ApplyFixes(Workspace& workspace, std::span<const std::string> paths, bool allow_unsafe);

// The same, but each round takes its diagnostics from `check`. The report of the last call is that
// of the fixed workspace, so the caller need not check again.
FixOutcome ApplyFixes(Workspace& workspace, std::span<const std::string> paths, bool allow_unsafe,
                      absl::FunctionRef<const Report&()> check);

}  // namespace derivcheck

#endif  // DERIVCHECK_SERVICE_FIX_H_
