#ifndef DERIVCHECK_PROJECT_WALK_H_
#define DERIVCHECK_PROJECT_WALK_H_

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "project/disk_path.h"

namespace derivcheck {

// Returns the sorted names of the non-hidden entries, or nothing if `directory` cannot be read.
std::vector<std::string> ListDirectory(const DiskPath& directory);

// Returns the Swift files at or below `root`. Skips hidden entries, DocC catalogs, playgrounds, and
// each subdirectory for which `should_enter` is false. Follows symbolic links, and reads each
// directory once.
absl::StatusOr<std::vector<DiskPath>> FindSwiftFiles(
    const DiskPath& root, absl::FunctionRef<bool(const DiskPath&)> should_enter);

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_WALK_H_
