#include "service/parallel.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace derivcheck {
namespace {

// More than a check needs, even under a sanitizer. Unused pages are never committed.
constexpr size_t kStackBytes = size_t{4} << 20;

struct WorkQueue {
  void RunUntilEmpty() {
    try {
      for (size_t index = next_index++; index < count; index = next_index++) work(index);
    } catch (...) {
      next_index = count;
      if (!has_failed.exchange(true)) failure = std::current_exception();
    }
  }

  size_t count;
  absl::FunctionRef<void(size_t)> work;
  std::atomic<size_t> next_index = 0;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;
};

size_t CountUsableCores() {
#ifdef __GLIBC__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::thread::hardware_concurrency();
}

// Linux may queue a new thread behind its parent for longer than the whole check takes.
void ExcludeCurrentCore([[maybe_unused]] pthread_attr_t& attributes) {
#ifdef __GLIBC__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) != 0) return;
  CPU_CLR(sched_getcpu(), &cores);
  if (CPU_COUNT(&cores) > 0) pthread_attr_setaffinity_np(&attributes, sizeof(cores), &cores);
#endif
}

// Thread creation may fail. The remaining threads then do the work.
std::vector<pthread_t> StartWorkers(WorkQueue& queue, size_t count) {
  std::vector<pthread_t> workers;
  workers.reserve(count);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  ExcludeCurrentCore(attributes);
  const auto run_worker = [](void* shared) -> void* {
    static_cast<WorkQueue*>(shared)->RunUntilEmpty();
    return nullptr;
  };
  pthread_t worker{};
  while (workers.size() < count && pthread_create(&worker, &attributes, run_worker, &queue) == 0) {
    workers.push_back(worker);
  }
  pthread_attr_destroy(&attributes);
  return workers;
}

}  // namespace

size_t ChooseThreadCount(int jobs, size_t max_useful_threads) {
  if (max_useful_threads <= 1) return 1;
  return std::clamp<size_t>(jobs > 0 ? jobs : CountUsableCores(), 1, max_useful_threads);
}

void ParallelFor(size_t count, size_t thread_count, absl::FunctionRef<void(size_t)> work) {
  WorkQueue queue{count, work};
  thread_count = std::min(thread_count, count);
  const std::vector<pthread_t> workers =
      thread_count > 1 ? StartWorkers(queue, thread_count - 1) : std::vector<pthread_t>();
  queue.RunUntilEmpty();
  for (const pthread_t worker : workers) pthread_join(worker, nullptr);
  if (queue.failure) std::rethrow_exception(queue.failure);
}

WorkStealingQueue::WorkStealingQueue(std::span<const size_t> bounds) {
  for (size_t i = 1; i < bounds.size(); ++i) runs_.push_back({bounds[i - 1], bounds[i]});
}

std::optional<size_t> WorkStealingQueue::Take(size_t thread_index) {
  const std::scoped_lock lock(mutex_);
  Run& own = runs_[thread_index];
  if (own.size() == 0) {
    Run& longest = *std::ranges::max_element(runs_, {}, &Run::size);
    if (longest.size() == 0) return std::nullopt;
    own = {longest.begin + longest.size() / 2, longest.end};
    longest.end = own.begin;
  }
  return own.begin++;
}

}  // namespace derivcheck
