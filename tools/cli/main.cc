#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <new>

#include "absl/strings/match.h"
#include "project/disk_path.h"
#include "tools/cli/commands.h"

namespace derivcheck {
namespace {

// `bazel run` starts the executable in its runfiles directory, and passes the user's working
// directory in a variable. Other programs that `bazel run` starts also pass that variable to their
// children, so it applies only inside the runfiles directory.
bool RestoreWorkingDirectory() {
  const char* directory = std::getenv("BUILD_WORKING_DIRECTORY");
  if (directory == nullptr) return true;
  const bool is_in_runfiles =
      absl::StrContains(DiskPath::GetWorkingDirectory().absolute, "/derivcheck.runfiles/");
  return !is_in_runfiles || chdir(directory) == 0;
}

[[noreturn]] void Exit(ExitCode code) { std::_Exit(static_cast<int>(code)); }

}  // namespace

std::vector<Subcommand> MakeAllSubcommands() {
  std::vector<Subcommand> all;
  all.push_back(MakeCheckSubcommand());
  all.push_back(MakeGradcheckSubcommand());
  all.push_back(MakeExplainSubcommand());
  all.push_back(MakeStubSubcommand());
  all.push_back(MakeLspSubcommand());
  all.push_back(MakeCompletionsSubcommand());
  return all;
}

}  // namespace derivcheck

int main(int argc, char** argv) {
  using namespace derivcheck;
  // Failed writes are handled through errno.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  if (!RestoreWorkingDirectory()) Exit(PrintError("cannot enter the working directory"));
  try {
    const std::vector<Subcommand> subcommands = MakeAllSubcommands();
    Exit(Dispatch(subcommands, argc, argv));
  } catch (const std::bad_alloc&) {
    Exit(PrintError("out of memory"));
  }
}
