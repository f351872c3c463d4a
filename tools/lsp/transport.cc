#include "tools/lsp/transport.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "project/disk.h"
#include "tools/lsp/server.h"

namespace derivcheck::lsp {
namespace {

// Closed files are checked only after no input has arrived for this long.
constexpr int kDebounceMilliseconds = 50;
// Free memory is returned to the system after the server has been idle for this long.
constexpr int kTrimDelayMilliseconds = 1000;
constexpr int kNoTimeout = -1;
constexpr size_t kReadBytes = size_t{1} << 16;

bool HasInput(int descriptor, int timeout) {
  pollfd request{descriptor, POLLIN, 0};
  return poll(&request, 1, timeout) > 0;
}

// By itself, glibc returns only the free memory at the end of its heap.
void TrimHeap() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace

absl::Status Serve(int input, int output, std::vector<Assignment> settings,
                   std::string_view version) {
  using Activity = Server::Activity;
  bool can_write = true;
  Server server(std::move(settings), version,
                [&](std::string_view bytes) { can_write &= WriteAll(output, bytes) == 0; });
  std::string buffer(kReadBytes, '\0');
  bool can_read = true;
  bool is_debounced = false;
  for (Activity activity; can_write && (activity = server.activity()) != Activity::kExited;) {
    if (!can_read && activity != Activity::kUrgent) break;
    if (activity == Activity::kIdle && !HasInput(input, kTrimDelayMilliseconds)) TrimHeap();
    int timeout = activity == Activity::kIdle ? kNoTimeout : 0;
    if (activity == Activity::kBackground && !is_debounced) timeout = kDebounceMilliseconds;
    if (can_read && HasInput(input, timeout)) {
      const ssize_t count = read(input, buffer.data(), buffer.size());
      if (count > 0) server.Receive({buffer.data(), static_cast<size_t>(count)});
      can_read = count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
      is_debounced = false;
      // Drain the input first, so that pending cancellations are seen.
      if (count == static_cast<ssize_t>(buffer.size())) continue;
      if (server.activity() == Activity::kUrgent) server.Step();
    } else if (activity != Activity::kIdle) {
      is_debounced = activity == Activity::kBackground;
      server.Step();
    }
  }
  return server.was_shut_down() ? absl::OkStatus()
                                : absl::AbortedError("the client disconnected without 'shutdown'");
}

}  // namespace derivcheck::lsp
