#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "tools/cli/commands.h"

namespace derivcheck {
namespace {

// The completion candidates for a value.
struct Candidates {
  std::string words;  // Separated by spaces.
  bool has_files = false;
  bool has_directories = false;
};

Candidates GetCandidates(const ArgumentSyntax& argument) {
  const std::string_view value = argument.placeholder;
  if (value.find('|') != std::string_view::npos) return {absl::StrReplaceAll(value, {{"|", " "}})};
  if (value == "CODE") {
    std::vector<std::string_view> codes;
    for (const Descriptor& descriptor : kDescriptors) {
      if (descriptor.severity != Severity::kError) codes.push_back(descriptor.code);
    }
    return {absl::StrJoin(codes, " ")};
  }
  return {.has_files = value == "FILE" || argument.flags.empty(),
          .has_directories = value == "DIR"};
}

bool TakesValue(const ArgumentSyntax& argument) {
  return argument.flags.empty() || !argument.placeholder.empty();
}

// With an empty COMPREPLY, bash falls back to completing file names.
std::string MakeBashScript(std::span<const CommandSyntax> commands) {
  std::string names;
  std::string cases;
  for (const auto& [name, summary, arguments] : commands) {
    absl::StrAppend(&names, name, " ");
    std::string flags;
    std::string operands;
    absl::StrAppend(&cases, "    ", name, ")\n      case $previous in\n");
    for (const ArgumentSyntax& argument : arguments) {
      for (const std::string& flag : argument.flags) absl::StrAppend(&flags, flag, " ");
      if (argument.flags.empty()) {
        operands += GetCandidates(argument).words;
      } else if (TakesValue(argument)) {
        absl::StrAppend(&cases, "        ", absl::StrJoin(argument.flags, " | "), ") words='",
                        GetCandidates(argument).words, "' ;;\n");
      }
    }
    absl::StrAppend(&cases, "        *) if [[ $current == -* ]]; then words='", flags,
                    "'; else words='", operands, "'; fi ;;\n      esac\n      ;;\n");
  }
  return absl::StrCat(R"sh(_derivcheck() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=
  # Bash splits --flag=value into three words.
  if [[ $current == = ]]; then
    current=
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  ((COMP_CWORD == 1)) && words=')sh",
                      names, R"sh(--help --version'
  ((COMP_CWORD > 1)) && case ${COMP_WORDS[1]} in
)sh",
                      cases, R"sh(  esac
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _derivcheck derivcheck
)sh");
}

std::string QuoteForZsh(std::string_view text) {
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", R"('\'')"}}), "'");
}

std::string FormatZshValue(const ArgumentSyntax& argument) {
  if (!TakesValue(argument)) return "";
  const auto [words, has_files, has_directories] = GetCandidates(argument);
  const std::string action = has_files         ? "_files"
                             : has_directories ? "_files -/"
                             : words.empty()   ? " "
                                               : absl::StrCat("(", words, ")");
  return absl::StrCat(":value:", action);
}

std::string MakeZshScript(std::span<const CommandSyntax> commands) {
  std::string names;
  std::string cases;
  for (const auto& [name, summary, arguments] : commands) {
    absl::StrAppend(&names, "    ", QuoteForZsh(absl::StrCat(name, ":", summary)), "\n");
    absl::StrAppend(&cases, "  ", name, ")\n    _arguments -S");
    for (const ArgumentSyntax& argument : arguments) {
      const std::string value = FormatZshValue(argument);
      if (argument.flags.empty()) absl::StrAppend(&cases, " \\\n      ", QuoteForZsh("*" + value));
      const std::string help =
          absl::StrReplaceAll(argument.help, {{"[", "\\["}, {"]", "\\]"}, {":", "\\:"}});
      for (const std::string& flag : argument.flags) {
        const char* separator = value.empty() ? "" : flag.starts_with("--") ? "=" : "+";
        absl::StrAppend(&cases, " \\\n      ",
                        QuoteForZsh(absl::StrCat("*", flag, separator, "[", help, "]", value)));
      }
    }
    cases += "\n    ;;\n";
  }
  return absl::Substitute(R"sh(#compdef derivcheck

if ((CURRENT == 2)); then
  local -a subcommands=(
$0  )
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $$words[1] in
$1esac
)sh",
                          names, cases);
}

std::string QuoteForFish(std::string_view text) {
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"'", "\\'"}}), "'");
}

std::string MakeFishScript(std::span<const CommandSyntax> commands) {
  std::string out = "complete -c derivcheck -n __fish_use_subcommand -l help -l version\n";
  for (const auto& [name, summary, arguments] : commands) {
    absl::StrAppend(&out, "complete -c derivcheck -n __fish_use_subcommand -f -a ", name, " -d ",
                    QuoteForFish(summary), "\n");
    for (const ArgumentSyntax& argument : arguments) {
      const auto [words, has_files, has_directories] = GetCandidates(argument);
      if (argument.flags.empty() && has_files) continue;
      absl::StrAppend(&out, "complete -c derivcheck -n '__fish_seen_subcommand_from ", name, "'");
      for (const std::string& flag : argument.flags) {
        out += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
      }
      if (TakesValue(argument)) out += argument.flags.empty() ? " -f" : has_files ? " -r" : " -x";
      if (has_directories) out += " -a '(__fish_complete_directories)'";
      if (!words.empty()) absl::StrAppend(&out, " -a ", QuoteForFish(words));
      absl::StrAppend(&out, " -d ", QuoteForFish(argument.help), "\n");
    }
  }
  return out;
}

class CompletionsCommand : public Command {
 public:
  void DeclareArguments(Arguments& arguments) override {
    arguments.AddChoice("SHELL", shell_, {"bash", "zsh", "fish"}, "The target shell");
  }

  ExitCode Run() override {
    const std::vector<CommandSyntax> commands = GetCommandSyntax(MakeAllSubcommands());
    if (shell_ == "bash") return Print(MakeBashScript(commands));
    return Print(shell_ == "zsh" ? MakeZshScript(commands) : MakeFishScript(commands));
  }

 private:
  std::string shell_;
};

}  // namespace

Subcommand MakeCompletionsSubcommand() {
  return {"completions", "Print a script that completes derivcheck's arguments in a shell",
          std::make_unique<CompletionsCommand>(), R"sh(Examples:
  eval "$(derivcheck completions bash)"
  derivcheck completions zsh >~/.zfunc/_derivcheck
  derivcheck completions fish | source)sh"};
}

}  // namespace derivcheck
