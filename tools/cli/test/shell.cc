#include "tools/cli/test/shell.h"

#include <sys/wait.h>

#include <cstdlib>

#include "absl/strings/str_cat.h"

namespace derivcheck {

Shell::Result Shell::Run(std::string_view script) const {
  const std::string command =
      absl::StrCat("PATH=$TEST_SRCDIR/$TEST_WORKSPACE:$PATH; (", script, "\n) >.stdout 2>.stderr");
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, Read(".stdout"), Read(".stderr")};
}

}  // namespace derivcheck
