#ifndef DERIVCHECK_TOOLS_CLI_COMMANDS_H_
#define DERIVCHECK_TOOLS_CLI_COMMANDS_H_

#include "tools/cli/command.h"

namespace derivcheck {

// A command is never destroyed, so its members do not pay for teardown at exit.
Subcommand MakeCheckSubcommand();
Subcommand MakeCompletionsSubcommand();
Subcommand MakeExplainSubcommand();
Subcommand MakeGradcheckSubcommand();
Subcommand MakeStubSubcommand();
Subcommand MakeLspSubcommand();

// In the order of --help.
std::vector<Subcommand> MakeAllSubcommands();

}  // namespace derivcheck

#endif  // DERIVCHECK_TOOLS_CLI_COMMANDS_H_
