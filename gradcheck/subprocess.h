#ifndef DERIVCHECK_GRADCHECK_SUBPROCESS_H_
#define DERIVCHECK_GRADCHECK_SUBPROCESS_H_

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace derivcheck::gradcheck {

// From this call on, SIGINT, SIGTERM and SIGHUP stop the running subprocesses and make RunProcess()
// fail, so that the caller can remove its temporary files before RaisePendingSignal().
void InterceptTerminationSignals();
// Ends this process with the intercepted signal, if there was one.
void RaisePendingSignal();

struct ProcessRequest {
  std::vector<std::string> arguments;  // The first is looked up in PATH.
  std::filesystem::path working_directory;
  // If set, receives each line of output instead of ProcessResult::output.
  std::function<void(std::string_view line)> on_line;
  // If set, the process is killed when it prints nothing for this long.
  std::optional<std::chrono::seconds> idle_timeout;
};

struct ProcessResult {
  bool succeeded = false;
  std::string output;  // Standard output and standard error.
};

// Runs a process in a new process group, and kills what remains of the group when it exits. Returns
// NotFound if it cannot be started, and Cancelled after an intercepted signal. Thread-safe.
absl::StatusOr<ProcessResult> RunProcess(const ProcessRequest& request);

}  // namespace derivcheck::gradcheck

#endif  // DERIVCHECK_GRADCHECK_SUBPROCESS_H_
