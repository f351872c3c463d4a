#include "tools/cli/console.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "base/limits.h"
#include "diagnostics/render/unicode.h"
#include "project/disk.h"

namespace derivcheck {

ExitCode Print(std::string_view text, ExitCode code) {
  const int error = WriteAll(STDOUT_FILENO, text);
  if (error == 0 || error == EPIPE) return code;
  return PrintError("cannot write the output: " + std::generic_category().message(error));
}

void PrintToStderr(std::string_view text) { WriteAll(STDERR_FILENO, text); }

void PrintMessage(std::string_view message) {
  PrintToStderr(absl::StrCat("derivcheck: ", MakePrintable(message), "\n"));
}

ExitCode PrintError(std::string_view cause) {
  PrintMessage(absl::StrCat("error: ", cause));
  return ExitCode::kCouldNotRun;
}

absl::StatusOr<std::string> ReadStandardInput() {
  std::string text;
  char buffer[16384];
  while (text.size() <= kMaxFileBytes) {
    const ssize_t count = read(STDIN_FILENO, buffer, sizeof(buffer));
    if (count == 0) return text;
    if (count < 0 && errno != EINTR) return MakeIoError("read", "standard input", errno);
    if (count > 0) text.append(buffer, count);
  }
  return absl::OutOfRangeError(
      absl::StrCat("standard input exceeds the limit of ", kMaxFileMebibytes, " MiB"));
}

bool IsStdoutTerminal() { return isatty(STDOUT_FILENO) != 0; }

bool ShouldUseColor() {
  return IsStdoutTerminal() && absl::NullSafeStringView(std::getenv("NO_COLOR")).empty() &&
         absl::NullSafeStringView(std::getenv("TERM")) != "dumb";
}

}  // namespace derivcheck
