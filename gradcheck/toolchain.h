#ifndef DERIVCHECK_GRADCHECK_TOOLCHAIN_H_
#define DERIVCHECK_GRADCHECK_TOOLCHAIN_H_

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace derivcheck::gradcheck {

// Receives a short description of the current step.
using ProgressCallback = std::function<void(std::string_view step)>;

struct Toolchain {
  std::string swiftc;
  std::string swift;
  // Persists between runs. It has the runtime library and the build directories of packages.
  std::filesystem::path cache_directory;
  std::filesystem::path runtime_directory;  // Has the runtime's module and static library.
};

// Finds the compiler in `toolchain_directory`, or else in PATH, and builds the runtime library
// unless it is cached for that compiler. Without a writable cache, it uses `temporary_directory`.
absl::StatusOr<Toolchain> PrepareToolchain(
    const std::optional<std::filesystem::path>& toolchain_directory,
    const std::filesystem::path& temporary_directory, const ProgressCallback& on_progress);

}  // namespace derivcheck::gradcheck

#endif  // DERIVCHECK_GRADCHECK_TOOLCHAIN_H_
