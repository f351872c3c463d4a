#include "base/arena.h"

#include <algorithm>

namespace derivcheck {

void Arena::Grow(size_t min_size) {
  // Blocks grow slowly because each file has its own arena, whose last block is partly unused.
  constexpr size_t kFirstBlockSize = 2048;
  constexpr size_t kMaxDoublings = 3;
  const size_t size =
      std::max(min_size, kFirstBlockSize << std::min((used_block_count_ + 3) / 4, kMaxDoublings));
  Block& block =
      used_block_count_ < blocks_.size() ? blocks_[used_block_count_] : blocks_.emplace_back();
  ++used_block_count_;
  if (block.size != size) block = {std::make_unique_for_overwrite<std::byte[]>(size), size};
  free_ = {block.bytes.get(), size};
}

}  // namespace derivcheck
