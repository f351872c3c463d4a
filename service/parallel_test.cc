#include "service/parallel.h"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <vector>

#include "catch2/catch_test_macros.hpp"

namespace derivcheck {
namespace {

TEST_CASE("The number of threads is bounded by the jobs and by the work") {
  CHECK(ChooseThreadCount(4, 100) == 4);
  CHECK(ChooseThreadCount(4, 3) == 3);
  CHECK(ChooseThreadCount(4, 0) == 1);
  CHECK(ChooseThreadCount(0, 100) >= 1);
}

TEST_CASE("A parallel loop visits each index once") {
  std::vector<int> visits(1000);
  ParallelFor(visits.size(), 4, [&](size_t index) { ++visits[index]; });
  CHECK(std::ranges::count(visits, 1) == 1000);
}

TEST_CASE("A thread that finishes its own indices takes the upper half of another's") {
  const std::vector<size_t> bounds = {0, 1, 6};
  WorkStealingQueue queue(bounds);
  CHECK(queue.Take(1) == 1);
  std::vector<size_t> taken;
  while (const std::optional<size_t> index = queue.Take(0)) taken.push_back(*index);
  CHECK(taken == std::vector<size_t>{0, 4, 5, 3, 2});
  CHECK(queue.Take(1) == std::nullopt);
}

TEST_CASE("An exception on any thread reaches the caller") {
  CHECK_THROWS_AS(ParallelFor(1000, 4, [](size_t) { throw std::length_error("full"); }),
                  std::length_error);
}

}  // namespace
}  // namespace derivcheck
