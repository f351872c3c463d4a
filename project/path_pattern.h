#ifndef DERIVCHECK_PROJECT_PATH_PATTERN_H_
#define DERIVCHECK_PROJECT_PATH_PATTERN_H_

#include <string>
#include <string_view>
#include <vector>

#include "project/disk_path.h"

namespace derivcheck {

// A glob, as in .gitignore. `*`, `?` and `[...]` match within one path component, and `**` matches
// any number of components. A pattern with a separator before its end is relative to the base
// directory; any other matches a name at any depth. Matching a directory matches all of its files.
class PathPattern {
 public:
  PathPattern(std::string_view pattern, DiskPath base);

  bool Matches(const DiskPath& path) const;

 private:
  DiskPath base_;
  std::vector<std::string> components_;  // The last is always "**".
  bool is_anchored_ = false;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_PATH_PATTERN_H_
