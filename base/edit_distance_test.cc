#include "base/edit_distance.h"

#include <string>
#include <vector>

#include "catch2/catch_test_macros.hpp"

namespace derivcheck {
namespace {

TEST_CASE("An adjacent transposition has edit distance 1") {
  CHECK(ComputeEditDistance("Flaot", "Float") == 1);
  CHECK(ComputeEditDistance("", "abc") == 3);
  CHECK(ComputeEditDistance("kitten", "sitting") == 3);
}

TEST_CASE("IsWithinEditDistance agrees with ComputeEditDistance on all short strings") {
  std::vector<std::string> words = {""};
  for (size_t i = 0; words[i].size() < 4; ++i) {
    for (const char letter : {'a', 'b', 'c'}) words.push_back(words[i] + letter);
  }
  int mismatch_count = 0;
  for (const std::string& a : words) {
    for (const std::string& b : words) {
      for (size_t max_distance = 0; max_distance <= 3; ++max_distance)
        mismatch_count +=
            IsWithinEditDistance(a, b, max_distance) != (ComputeEditDistance(a, b) <= max_distance);
    }
  }
  CHECK(mismatch_count == 0);
}

}  // namespace
}  // namespace derivcheck
