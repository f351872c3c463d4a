#include "tools/cli/heap.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#include <malloc.h>
#include <sys/mman.h>

// Huge pages make fresh memory cheap, but glibc gives them only to one heap, behind one lock. So
// each thread takes whole pages from that heap, and divides them into small blocks of one size.
namespace derivcheck {
namespace {

constexpr size_t kGranuleBytes = 16;
constexpr size_t kMaxGranules = 32;
constexpr size_t kPageBytes = 4096;
constexpr size_t kPagesPerRefill = 16;

struct FreeBlock {
  FreeBlock* next;
};

struct ThreadHeap {
  std::array<FreeBlock*, kMaxGranules + 1> free_blocks;  // By their size in granules.
  char* next_page;
  size_t free_page_count;
};

thread_local ThreadHeap thread_heap;
uintptr_t heap_start = 0;  // Zero until the heap is tuned.
// For each page of the heap's first 4 GiB, the size of its blocks in granules; zero if it is
// malloc's.
std::array<uint8_t, size_t{1} << 20> page_granules;

size_t GetPageIndex(const void* block) {
  return (reinterpret_cast<uintptr_t>(block) - heap_start) / kPageBytes;
}

void AddToFreeList(void* block, size_t granules) {
  FreeBlock*& first = thread_heap.free_blocks[granules];
  first = new (block) FreeBlock{first};
}

[[gnu::noinline]] bool RefillFreeList(size_t granules) {
  if (thread_heap.free_page_count == 0) {
    thread_heap.next_page =
        static_cast<char*>(std::aligned_alloc(kPageBytes, kPagesPerRefill * kPageBytes));
    if (thread_heap.next_page == nullptr) return false;
    thread_heap.free_page_count = kPagesPerRefill;
  }
  char* page = thread_heap.next_page;
  if (GetPageIndex(page) >= page_granules.size()) return false;
  thread_heap.next_page += kPageBytes;
  --thread_heap.free_page_count;
  page_granules[GetPageIndex(page)] = static_cast<uint8_t>(granules);
  const size_t size = granules * kGranuleBytes;
  for (size_t index = kPageBytes / size; index-- > 0;) AddToFreeList(page + index * size, granules);
  return true;
}

}  // namespace

void TuneHeapForOneRun() {
  constexpr size_t kHugePageBytes = size_t{2} << 20;
  constexpr size_t kReservedBytes = 128 * kHugePageBytes;  // Address space only, until it is used.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  char* reserved = static_cast<char*>(std::malloc(kReservedBytes));
  if (reserved == nullptr) return;
  const size_t padding = kHugePageBytes - reinterpret_cast<uintptr_t>(reserved) % kHugePageBytes;
  heap_start = reinterpret_cast<uintptr_t>(reserved + padding);
  madvise(reserved + padding, kReservedBytes - padding, MADV_HUGEPAGE);
  // Only the padding stays allocated, so that the next allocation starts a huge page.
  [[maybe_unused]] void* volatile padding_block = std::realloc(reserved, padding);
}

}  // namespace derivcheck

[[gnu::noinline]] void* operator new(size_t size) {
  using namespace derivcheck;
  if (size - 1 < kMaxGranules * kGranuleBytes && heap_start != 0) {
    const size_t granules = (size + kGranuleBytes - 1) / kGranuleBytes;
    FreeBlock*& first = thread_heap.free_blocks[granules];
    if (first != nullptr || RefillFreeList(granules)) return std::exchange(first, first->next);
  }
  void* block = std::malloc(std::max<size_t>(size, 1));
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  using namespace derivcheck;
  const size_t page = GetPageIndex(block);
  if (page >= page_granules.size() || page_granules[page] == 0) return std::free(block);
  AddToFreeList(block, page_granules[page]);
}

void operator delete(void* block, size_t) noexcept { operator delete(block); }
#else
void derivcheck::TuneHeapForOneRun() {}
#endif
