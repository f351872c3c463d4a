#ifndef DERIVCHECK_BASE_ARENA_H_
#define DERIVCHECK_BASE_ARENA_H_

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace derivcheck {

// A read-only view of values, usually allocated in an arena.
template <typename T>
using List = std::span<const T>;

// A bump allocator for trivially destructible values, which are all freed together.
class Arena {
 public:
  template <typename T>
  T* New(T value = {}) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    return new (Allocate(sizeof(T))) T(std::move(value));
  }

  // The elements are left uninitialized.
  template <typename T>
  std::span<T> NewArray(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    return {static_cast<T*>(Allocate(sizeof(T) * count)), count};
  }

  template <typename Range, typename T = typename Range::value_type>
  List<T> Copy(const Range& values) {
    if (values.empty()) return {};
    const std::span<T> copy = NewArray<T>(values.size());
    std::uninitialized_copy(values.begin(), values.end(), copy.data());
    return copy;
  }

  std::string_view CopyText(std::string_view text) { return {Copy(text).data(), text.size()}; }

  // Frees all values and keeps the memory, so that the same sequence of allocations returns the
  // same addresses again.
  void Rewind() {
    used_block_count_ = 0;
    free_ = {};
  }
  // The end of the last allocation.
  const void* position() const { return free_.data(); }

 private:
  static constexpr size_t kAlignment = 8;

  struct Block {
    std::unique_ptr<std::byte[]> bytes;
    size_t size = 0;
  };

  void* Allocate(size_t size) {
    size = (size + kAlignment - 1) & ~(kAlignment - 1);
    if (size > free_.size()) Grow(size);
    void* result = free_.data();
    free_ = free_.subspan(size);
    return result;
  }
  void Grow(size_t min_size);

  std::span<std::byte> free_;
  std::vector<Block> blocks_;
  size_t used_block_count_ = 0;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_BASE_ARENA_H_
