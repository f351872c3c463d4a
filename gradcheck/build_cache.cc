#include "gradcheck/build_cache.h"

#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <functional>
#include <string>
#include <system_error>

#include "absl/strings/str_cat.h"

namespace derivcheck::gradcheck {

std::filesystem::path ChooseCacheDirectory(const std::filesystem::path& temporary_directory) {
  const char* cache_home = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  std::filesystem::path directory =
      cache_home != nullptr && cache_home[0] == '/'
          ? std::filesystem::path(cache_home)
          : std::filesystem::path(home == nullptr ? "" : home) / ".cache";
  directory /= "derivcheck/gradcheck";
  std::error_code error;
  if (directory.is_absolute()) std::filesystem::create_directories(directory, error);
  return directory.is_absolute() && access(directory.c_str(), W_OK) == 0 ? directory
                                                                         : temporary_directory;
}

std::filesystem::path UseCacheEntry(const std::filesystem::path& cache_directory,
                                    std::string_view kind, std::string_view key) {
  std::filesystem::path entry =
      cache_directory /
      absl::StrCat(kind, "-", absl::Hex(std::hash<std::string_view>()(key), absl::kZeroPad16));
  std::error_code is_missing;
  std::filesystem::last_write_time(entry, std::filesystem::file_time_type::clock::now(),
                                   is_missing);
  return entry;
}

void EvictUnusedCacheEntries(const std::filesystem::path& cache_directory) {
  const auto cutoff = std::filesystem::file_time_type::clock::now() - std::chrono::days(30);
  std::error_code error;
  for (const std::filesystem::path& entry :
       std::filesystem::directory_iterator(cache_directory, error)) {
    const std::string name = entry.filename();
    if (!name.starts_with("package-") && !name.starts_with("runtime-")) continue;
    const auto last_use = std::filesystem::last_write_time(entry, error);
    if (!error && last_use < cutoff) std::filesystem::remove_all(entry, error);
  }
}

}  // namespace derivcheck::gradcheck
