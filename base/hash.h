#ifndef DERIVCHECK_BASE_HASH_H_
#define DERIVCHECK_BASE_HASH_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <tuple>
#include <type_traits>

#include "absl/container/flat_hash_map.h"
#include "absl/hash/hash.h"

namespace derivcheck {

// One multiplication, for the hottest tables. `value` should be an address or a small integer:
// text that users control needs absl::Hash, which resists collisions.
constexpr uint64_t CombineHash(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 32;
}

// Like absl::Hash, but with CombineHash() for the addresses and integers in a key.
struct FastHash {
  template <typename T>
  size_t operator()(const T& key) const {
    return Combine(0, key);
  }

 private:
  template <typename T>
  static uint64_t Combine(uint64_t hash, const T& key) {
    if constexpr (std::is_pointer_v<T>) {
      return CombineHash(hash, reinterpret_cast<uintptr_t>(key));
    } else if constexpr (std::is_scalar_v<T>) {
      return CombineHash(hash, static_cast<uint64_t>(key));
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      std::apply([&](const auto&... parts) { ((hash = Combine(hash, parts)), ...); }, key);
      return hash;
    } else {
      return CombineHash(hash, absl::Hash<T>()(key));
    }
  }
};

// For the tables that the checker probes most.
template <typename Key, typename Value>
using FastHashMap = absl::flat_hash_map<Key, Value, FastHash, std::equal_to<Key>>;

}  // namespace derivcheck

#endif  // DERIVCHECK_BASE_HASH_H_
