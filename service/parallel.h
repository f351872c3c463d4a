#ifndef DERIVCHECK_SERVICE_PARALLEL_H_
#define DERIVCHECK_SERVICE_PARALLEL_H_

#include <cstddef>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"

namespace derivcheck {

// Returns a thread count of at least one, and at most `jobs` and `max_useful_threads`. If `jobs` is
// 0, it is the number of cores that the process may use.
size_t ChooseThreadCount(int jobs, size_t max_useful_threads);

// Calls `work` with each index below `count`, on the calling thread and up to `thread_count - 1`
// others. The first exception is rethrown after all threads have stopped.
void ParallelFor(size_t count, size_t thread_count, absl::FunctionRef<void(size_t)> work);

// Hands out indices so that each thread gets long ascending runs of them, and all finish together.
class WorkStealingQueue {
 public:
  // Thread `i` starts with the indices from `bounds[i]` up to `bounds[i + 1]`.
  explicit WorkStealingQueue(std::span<const size_t> bounds);

  // The thread's next index. A thread that has none takes the upper half of the longest run.
  std::optional<size_t> Take(size_t thread_index);

 private:
  struct Run {
    size_t begin;
    size_t end;

    size_t size() const { return end - begin; }
  };

  std::mutex mutex_;
  std::vector<Run> runs_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_SERVICE_PARALLEL_H_
