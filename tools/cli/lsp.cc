#include <unistd.h>

#include "tools/cli/commands.h"
#include "tools/lsp/transport.h"

namespace derivcheck {
namespace {

class LspCommand : public Command {
 public:
  void DeclareArguments(Arguments& arguments) override {
    arguments.AddFlag("--stdio", is_stdio_, "Accepted for the clients that pass it");
    arguments.AddProjectSettings(assignments_);
  }

  ExitCode Run() override {
    Settings settings;
    for (const Assignment& assignment : assignments_) {
      const absl::Status status =
          ApplySetting(assignment, DiskPath::GetWorkingDirectory(), settings);
      if (!status.ok()) return PrintError(status);
    }
    const absl::Status status =
        lsp::Serve(STDIN_FILENO, STDOUT_FILENO, std::move(assignments_), kVersion);
    if (status.ok()) return ExitCode::kSuccess;
    PrintMessage(status.message());
    return ExitCode::kFoundErrors;  // The protocol requires status 1.
  }

 private:
  bool is_stdio_ = false;
  std::vector<Assignment> assignments_;
};

}  // namespace

Subcommand MakeLspSubcommand() {
  return {"lsp", "Run the language server on standard input and output",
          std::make_unique<LspCommand>(), R"(Examples:
  derivcheck lsp           The command for an editor to start
  derivcheck lsp --strict  With a setting for every project that it opens)"};
}

}  // namespace derivcheck
