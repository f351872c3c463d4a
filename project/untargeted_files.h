#ifndef DERIVCHECK_PROJECT_UNTARGETED_FILES_H_
#define DERIVCHECK_PROJECT_UNTARGETED_FILES_H_

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "diagnostics/diagnostic.h"
#include "project/disk_path.h"

// Finds Swift files in a package's directory that belong to none of its targets.
namespace derivcheck {

// Searches below `root`, skipping paths for which `is_in_target` is true. The search does not
// follow links to directories, skips unreadable ones, and stops after kMaxUntargetedDirectories.
std::vector<DiskPath> FindFilesOutsideTargets(
    const DiskPath& root, absl::FunctionRef<bool(const DiskPath&)> is_in_target);

// Returns a note located in `manifest` if any of the files has a differentiation attribute.
std::optional<Diagnostic> DiagnoseFilesOutsideTargets(
    const SourceFile& manifest, const std::vector<DiskPath>& untargeted_files);

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_UNTARGETED_FILES_H_
