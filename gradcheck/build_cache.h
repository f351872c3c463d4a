#ifndef DERIVCHECK_GRADCHECK_BUILD_CACHE_H_
#define DERIVCHECK_GRADCHECK_BUILD_CACHE_H_

#include <filesystem>
#include <string_view>

// The directory that keeps the runtime library and the build directories of packages between runs.
namespace derivcheck::gradcheck {

// Returns `temporary_directory` if the user has no writable cache directory.
std::filesystem::path ChooseCacheDirectory(const std::filesystem::path& temporary_directory);

// Returns the path of the entry for `key`, and marks the entry as used if it exists. `kind` is
// "package" or "runtime".
std::filesystem::path UseCacheEntry(const std::filesystem::path& cache_directory,
                                    std::string_view kind, std::string_view key);

// Removes the entries that have not been used for 30 days. Errors are ignored.
void EvictUnusedCacheEntries(const std::filesystem::path& cache_directory);

}  // namespace derivcheck::gradcheck

#endif  // DERIVCHECK_GRADCHECK_BUILD_CACHE_H_
