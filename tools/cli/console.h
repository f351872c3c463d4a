#ifndef DERIVCHECK_TOOLS_CLI_CONSOLE_H_
#define DERIVCHECK_TOOLS_CLI_CONSOLE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace derivcheck {

enum class ExitCode : uint8_t { kSuccess, kFoundErrors, kCouldNotRun };

// Writes `text` to standard output. Returns `code`, or kCouldNotRun on an error. A closed pipe, as
// with `head`, is not an error.
ExitCode Print(std::string_view text, ExitCode code = ExitCode::kSuccess);

// Writes `text` to standard error unchanged.
void PrintToStderr(std::string_view text);

// Writes "derivcheck: MESSAGE" to standard error, with control characters escaped.
void PrintMessage(std::string_view message);

// Prints an error message and returns kCouldNotRun.
ExitCode PrintError(std::string_view cause);
inline ExitCode PrintError(const absl::Status& status) { return PrintError(status.message()); }

// Fails if the input is larger than kMaxFileBytes.
absl::StatusOr<std::string> ReadStandardInput();

bool IsStdoutTerminal();
bool ShouldUseColor();

}  // namespace derivcheck

#endif  // DERIVCHECK_TOOLS_CLI_CONSOLE_H_
