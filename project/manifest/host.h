#ifndef DERIVCHECK_PROJECT_MANIFEST_HOST_H_
#define DERIVCHECK_PROJECT_MANIFEST_HOST_H_

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace derivcheck {

// All that a manifest can observe of the machine that evaluates it.
struct ManifestHost {
  std::string package_directory;                           // An absolute path.
  std::vector<std::string_view> environment;               // As `NAME=VALUE`.
  std::function<bool(std::string_view path)> file_exists;  // If null, the result is unknown.
};

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_MANIFEST_HOST_H_
