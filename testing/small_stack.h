#ifndef DERIVCHECK_TESTING_SMALL_STACK_H_
#define DERIVCHECK_TESTING_SMALL_STACK_H_

#include <pthread.h>

#include <cstddef>
#include <functional>
#include <system_error>

namespace derivcheck {

// Runs `work` on a thread with the stack size that docs/limits.md requires. std::thread cannot be
// given a stack size.
inline void RunOnSmallStack(std::function<void()> work) {
#if defined(__SANITIZE_ADDRESS__) || !defined(__OPTIMIZE__)
  constexpr size_t kStackBytes = size_t{4} << 20;  // Frames are several times larger.
#else
  constexpr size_t kStackBytes = size_t{512} << 10;
#endif
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  const auto run = [](void* argument) -> void* {
    (*static_cast<std::function<void()>*>(argument))();
    return nullptr;
  };
  pthread_t thread;
  const int error = pthread_create(&thread, &attributes, run, &work);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category());
  pthread_join(thread, nullptr);
}

}  // namespace derivcheck

#endif  // DERIVCHECK_TESTING_SMALL_STACK_H_
