#ifndef DERIVCHECK_TOOLS_CLI_COMMAND_H_
#define DERIVCHECK_TOOLS_CLI_COMMAND_H_

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "project/settings.h"
#include "tools/cli/console.h"

namespace CLI {
class App;
}

namespace derivcheck {

inline constexpr std::string_view kVersion = "0.1.0";

// Binds a command's arguments to variables. It hides CLI11, so that only one file compiles it.
class Arguments {
 public:
  explicit Arguments(CLI::App& app) : app_(app) {}

  // A `name` without dashes declares a positional argument, which is required unless it is a list.
  void AddOption(const char* name, std::string& value, const char* placeholder, const char* help);
  void AddPositionals(const char* name, std::vector<std::string>& values, const char* help);
  // Declares a flag that may be repeated, with one value each time.
  void AddRepeatedOption(const char* name, std::vector<std::string>& values,
                         const char* placeholder, const char* help);
  // For a flag, the first choice is the default.
  void AddChoice(const char* name, std::string& value, const std::vector<std::string>& choices,
                 const char* help);
  void AddFlag(const char* name, bool& value, const char* help);
  // Declares a flag for each project setting.
  void AddProjectSettings(std::vector<Assignment>& assignments);

 private:
  CLI::App& app_;
};

class Command {
 public:
  virtual ~Command() = default;
  virtual void DeclareArguments(Arguments& arguments) = 0;
  virtual ExitCode Run() = 0;
};

struct Subcommand {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> command;
  const char* footer = "";  // Printed verbatim at the end of its --help.
};

struct ArgumentSyntax {
  std::vector<std::string> flags;  // With their dashes. A positional argument has none.
  std::string placeholder;         // Empty for a switch. Choices are joined by '|'.
  std::string help;
};

struct CommandSyntax {
  std::string name;
  std::string summary;
  std::vector<ArgumentSyntax> arguments;
};

// Returns the arguments that each of `subcommands` accepts.
std::vector<CommandSyntax> GetCommandSyntax(std::span<const Subcommand> subcommands);

// Parses the command line, and runs the subcommand that it names.
ExitCode Dispatch(std::span<const Subcommand> subcommands, int argc, const char* const* argv);

}  // namespace derivcheck

#endif  // DERIVCHECK_TOOLS_CLI_COMMAND_H_
