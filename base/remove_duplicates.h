#ifndef DERIVCHECK_BASE_REMOVE_DUPLICATES_H_
#define DERIVCHECK_BASE_REMOVE_DUPLICATES_H_

#include <algorithm>
#include <cstddef>
#include <vector>

#include "absl/container/flat_hash_set.h"

namespace derivcheck {

// Keeps only the first of equal elements, and preserves their order.
template <typename T>
void RemoveDuplicates(std::vector<T>& list) {
  constexpr size_t kMaxLinearSearchSize = 16;
  if (list.size() > kMaxLinearSearchSize) {
    absl::flat_hash_set<T> seen(2 * list.size());
    std::erase_if(list, [&](const T& element) { return !seen.insert(element).second; });
    return;
  }
  auto end = list.begin();
  for (const T& element : list) {
    if (std::find(list.begin(), end, element) == end) *end++ = element;
  }
  list.erase(end, list.end());
}

}  // namespace derivcheck

#endif  // DERIVCHECK_BASE_REMOVE_DUPLICATES_H_
