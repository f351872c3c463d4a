#include "gradcheck/build_cache.h"

#include <chrono>

#include "catch2/catch_test_macros.hpp"
#include "project/test/temporary_directory.h"

namespace derivcheck::gradcheck {
namespace {

TEST_CASE("A cache entry is evicted 30 days after its last use") {
  const TemporaryDirectory cache;
  const auto create_entry = [&](std::string_view key, int age_days) {
    std::filesystem::path entry = UseCacheEntry(cache.path(), "package", key);
    std::filesystem::create_directories(entry / "build");
    std::filesystem::last_write_time(
        entry, std::filesystem::file_time_type::clock::now() - std::chrono::days(age_days));
    return entry;
  };
  const std::filesystem::path recent = create_entry("recent", 29);
  const std::filesystem::path unused = create_entry("unused", 31);
  const std::filesystem::path reused = create_entry("reused", 31);
  CHECK(UseCacheEntry(cache.path(), "package", "reused") == reused);

  EvictUnusedCacheEntries(cache.path());
  CHECK(std::filesystem::exists(recent));
  CHECK_FALSE(std::filesystem::exists(unused));
  CHECK(std::filesystem::exists(reused));
}

}  // namespace
}  // namespace derivcheck::gradcheck
