#include "base/edit_distance.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace derivcheck {

size_t ComputeEditDistance(std::string_view a, std::string_view b) {
  // The distances from the last three prefixes of `a` to each prefix of `b`.
  std::vector<size_t> second_previous_row(b.size() + 1);
  std::vector<size_t> previous_row(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 0; i < a.size(); ++i) {
    std::swap(second_previous_row, previous_row);
    std::swap(previous_row, row);
    row[0] = i + 1;
    for (size_t j = 0; j < b.size(); ++j) {
      size_t best =
          std::min({previous_row[j + 1] + 1, row[j] + 1, previous_row[j] + (a[i] == b[j] ? 0 : 1)});
      if (i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j])
        best = std::min(best, second_previous_row[j - 1] + 1);
      row[j + 1] = best;
    }
  }
  return row.back();
}

bool IsWithinEditDistance(std::string_view a, std::string_view b, size_t max_distance) {
  if (a.size() < b.size()) std::swap(a, b);
  if (a.size() - b.size() > max_distance) return false;
  const auto prefix_length = static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  if (prefix_length == b.size()) return true;
  if (max_distance == 0) return false;
  a.remove_prefix(prefix_length);
  b.remove_prefix(prefix_length);
  const auto matches_suffixes = [&](size_t a_offset, size_t b_offset) {
    return IsWithinEditDistance(a.substr(a_offset), b.substr(b_offset), max_distance - 1);
  };
  return matches_suffixes(1, 1) || matches_suffixes(1, 0) || matches_suffixes(0, 1) ||
         (b.size() > 1 && a[0] == b[1] && a[1] == b[0] && matches_suffixes(2, 2));
}

std::string_view FindClosestMatch(std::string_view word,
                                  std::span<const std::string_view> candidates) {
  // Truncation bounds the running time.
  constexpr size_t kMaxWordLength = 256;
  word = word.substr(0, kMaxWordLength);
  return std::ranges::min(
      candidates, {}, [word](std::string_view other) { return ComputeEditDistance(word, other); });
}

}  // namespace derivcheck
