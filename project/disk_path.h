#ifndef DERIVCHECK_PROJECT_DISK_PATH_H_
#define DERIVCHECK_PROJECT_DISK_PATH_H_

#include <string>
#include <string_view>

namespace derivcheck {

// A path as the user wrote it, together with a normalized form for comparisons.
struct DiskPath {
  // Used to open the file, and shown in reports. Empty for the working directory, so that paths
  // below it have no "./" prefix.
  std::string spelling;
  // Absolute, without ".", ".." or a trailing separator.
  std::string absolute;

  static DiskPath GetWorkingDirectory();

  // Resolves `path`, which may be absolute, against this directory.
  DiskPath operator/(std::string_view path) const;
  DiskPath GetParent() const;

  bool IsRoot() const { return absolute.size() <= 1; }
  std::string_view name() const {
    return std::string_view(absolute).substr(absolute.rfind('/') + 1);
  }
  const char* c_str() const { return spelling.empty() ? "." : spelling.c_str(); }
};

// These two take normalized absolute paths. They run for each ancestor of each source file, so they
// avoid std::filesystem::path, which allocates.

// Whether `path` is `directory` or is below it.
bool IsWithin(std::string_view path, std::string_view directory);
// Returns an empty string for the root.
std::string_view GetParentDirectory(std::string_view path);

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_DISK_PATH_H_
