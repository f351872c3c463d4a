#include "gradcheck/subprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <utility>

#include "absl/strings/str_cat.h"
#include "project/disk.h"

namespace derivcheck::gradcheck {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kPollMilliseconds = 50;
// SwiftPM runs its jobs in their own process groups, and needs time to forward SIGINT to them.
constexpr std::chrono::seconds kInterruptGracePeriod(3);
constexpr int kCannotExecuteStatus = 127;

constinit std::atomic<int> pending_signal = 0;

absl::StatusOr<std::pair<pid_t, int>> SpawnProcess(const ProcessRequest& request) {
  std::vector<char*> arguments;
  arguments.reserve(request.arguments.size() + 1);
  for (const std::string& argument : request.arguments)
    arguments.push_back(const_cast<char*>(argument.c_str()));
  arguments.push_back(nullptr);

  // Another thread must not fork before the pipe is close-on-exec.
  static constinit std::mutex spawn_mutex;
  const std::lock_guard lock(spawn_mutex);
  std::array<int, 2> ends = {};
  if (pipe(ends.data()) != 0) return MakeIoError("run", request.arguments[0], errno);
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  const pid_t child = fork();
  if (child == 0) {
    setpgid(0, 0);
    std::signal(SIGPIPE, SIG_DFL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    if (chdir(request.working_directory.c_str()) == 0) execvp(arguments[0], arguments.data());
    _exit(kCannotExecuteStatus);
  }
  const int error = errno;
  close(ends[1]);
  if (child < 0) {
    close(ends[0]);
    return MakeIoError("run", request.arguments[0], error);
  }
  // The child may not have run yet when the group is first signalled.
  setpgid(child, child);
  return std::pair(child, ends[0]);
}

// Leaves the process unreaped, so that its group id cannot be reused.
bool HasExited(pid_t child) {
  siginfo_t info = {};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

}  // namespace

void InterceptTerminationSignals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, [](int received) { pending_signal = received; }) == SIG_IGN)
      std::signal(number, SIG_IGN);
  }
}

void RaisePendingSignal() {
  if (pending_signal == 0) return;
  std::signal(pending_signal, SIG_DFL);
  std::raise(pending_signal);
}

absl::StatusOr<ProcessResult> RunProcess(const ProcessRequest& request) {
  absl::Status interrupted = absl::CancelledError("interrupted");
  if (pending_signal != 0) return interrupted;
  const absl::StatusOr<std::pair<pid_t, int>> spawned = SpawnProcess(request);
  if (!spawned.ok()) return spawned.status();
  const auto [child, descriptor] = *spawned;

  ProcessResult result;
  Clock::time_point last_output = Clock::now();
  std::optional<Clock::time_point> interrupt_time;
  for (bool is_open = true;;) {
    // Tested before the read, so that the output of an exited process is read in full.
    const bool has_exited = HasExited(child);
    pollfd entry{.fd = is_open ? descriptor : -1, .events = POLLIN, .revents = 0};
    if (poll(&entry, 1, has_exited ? 0 : (is_open ? kPollMilliseconds : 1)) > 0) {
      std::array<char, 16384> buffer;
      const ssize_t count = read(descriptor, buffer.data(), buffer.size());
      is_open = count != 0;
      if (count > 0) result.output.append(buffer.data(), static_cast<size_t>(count));
      last_output = Clock::now();
      for (size_t end = 0; request.on_line && (end = result.output.find('\n')) != std::string::npos;
           result.output.erase(0, end + 1)) {
        request.on_line(std::string_view(result.output).substr(0, end));
      }
    } else if (has_exited) {
      break;
    }
    if (pending_signal != 0 && !interrupt_time) {
      interrupt_time = Clock::now();
      kill(-child, SIGINT);
    }
    if (interrupt_time && Clock::now() - *interrupt_time > kInterruptGracePeriod) break;
    if (request.idle_timeout && Clock::now() - last_output > *request.idle_timeout) break;
  }
  kill(-child, SIGKILL);
  close(descriptor);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (pending_signal != 0) return interrupted;
  if (WIFEXITED(status) && WEXITSTATUS(status) == kCannotExecuteStatus && result.output.empty()) {
    return absl::NotFoundError(absl::StrCat("cannot run '", request.arguments[0], "'"));
  }
  result.succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
  return result;
}

}  // namespace derivcheck::gradcheck
