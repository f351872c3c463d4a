#include "project/disk_path.h"

#include <algorithm>
#include <filesystem>

namespace derivcheck {

namespace fs = std::filesystem;

DiskPath DiskPath::GetWorkingDirectory() {
  std::error_code error;
  return {"", fs::current_path(error)};
}

DiskPath DiskPath::operator/(std::string_view path) const {
  fs::path suffix = path;
  if (!suffix.has_filename()) suffix = suffix.parent_path();
  if (suffix.empty() || suffix == ".") return *this;
  fs::path resolved = absolute;
  for (const fs::path& component : suffix) {
    if (component == "..") {
      // After a symbolic link, ".." is the parent of the link's target.
      std::error_code error;
      const fs::path target = fs::canonical(resolved, error);
      resolved = (error ? resolved : target).parent_path();
    } else if (component != ".") {
      resolved /= component;
    }
  }
  return {spelling / suffix, resolved};
}

DiskPath DiskPath::GetParent() const {
  const fs::path path = spelling;
  const fs::path name = path.filename();
  if (name.empty() || name == "." || name == "..") return *this / "..";
  return {path.parent_path(), fs::path(absolute).parent_path()};
}

bool IsWithin(std::string_view path, std::string_view directory) {
  return path.starts_with(directory) &&
         (path.size() == directory.size() || directory == "/" || path[directory.size()] == '/');
}

std::string_view GetParentDirectory(std::string_view path) {
  const size_t separator = path.rfind('/');
  if (path.size() <= 1 || separator == std::string_view::npos) return {};
  return path.substr(0, std::max<size_t>(separator, 1));
}

}  // namespace derivcheck
