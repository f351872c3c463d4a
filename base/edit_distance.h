#ifndef DERIVCHECK_BASE_EDIT_DISTANCE_H_
#define DERIVCHECK_BASE_EDIT_DISTANCE_H_

#include <cstddef>
#include <span>
#include <string_view>

namespace derivcheck {

// The minimum number of byte insertions, deletions, substitutions and adjacent transpositions that
// transform `a` into `b`.
size_t ComputeEditDistance(std::string_view a, std::string_view b);

// Whether ComputeEditDistance(a, b) is at most `max_distance`. The time is linear in the string
// length and exponential in `max_distance`.
bool IsWithinEditDistance(std::string_view a, std::string_view b, size_t max_distance);

// The first element of `candidates` with the minimum edit distance from `word`. `candidates` must
// not be empty.
std::string_view FindClosestMatch(std::string_view word,
                                  std::span<const std::string_view> candidates);

}  // namespace derivcheck

#endif  // DERIVCHECK_BASE_EDIT_DISTANCE_H_
