#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "catch2/catch_test_macros.hpp"
#include "tools/cli/test/shell.h"

namespace derivcheck {
namespace {

// What bash offers for the last of `words`, each followed by a space.
std::string GetCompletions(const Shell& shell, std::string_view words) {
  shell.Write("complete.sh", R"sh(eval "$(derivcheck completions bash)"
COMP_WORDS=(derivcheck "$@") COMP_CWORD=$#
_derivcheck
for word in "${COMPREPLY[@]}"; do printf '%s ' "$word"; done)sh");
  return shell.Run(absl::StrCat("bash complete.sh ", words)).out;
}

TEST_CASE("Bash completes commands, flags and their values") {
  const Shell shell;
  CHECK(GetCompletions(shell, "ch") == "check ");
  CHECK(GetCompletions(shell, "check --uns") == "--unsafe-fixes ");
  CHECK(GetCompletions(shell, "check --format j") == "json junit ");
  CHECK(GetCompletions(shell, "stub --kind =") == "vjp jvp ");
  CHECK(GetCompletions(shell, "stub --kind = j") == "jvp ");
  CHECK(GetCompletions(shell, "check --ignore missing-rev") == "missing-reverse ");
  CHECK(GetCompletions(shell, "completions ''") == "bash zsh fish ");
  CHECK(GetCompletions(shell, "check --strict --fi") == "--fix ");
  CHECK(GetCompletions(shell, "check --fix ''").empty());
}

TEST_CASE("Each command's help has examples, and each shell completes its flags") {
  const Shell shell;
  const std::string zsh = shell.Run("derivcheck completions zsh").out;
  const std::string fish = shell.Run("derivcheck completions fish").out;
  const std::string commands = GetCompletions(shell, "''");
  REQUIRE(commands.starts_with("check "));
  for (const std::string_view command : absl::StrSplit(commands, ' ', absl::SkipEmpty())) {
    if (command.starts_with('-')) continue;
    const std::string help = shell.Run(absl::StrCat("derivcheck ", command, " --help")).out;
    const std::string bash = GetCompletions(shell, absl::StrCat(command, " --"));
    INFO(help);
    CHECK(absl::StrContains(help, "\nExamples:\n"));
    for (const std::string_view word : absl::StrSplit(help, absl::ByAnyChar(" \n,."))) {
      if (!word.starts_with("--")) continue;
      CHECK(absl::StrContains(bash, absl::StrCat(word, " ")));
      CHECK(absl::StrContains(zsh, absl::StrCat("'*", word)));
      CHECK(absl::StrContains(fish, absl::StrCat(" -l ", word.substr(2), " ")));
    }
  }
}

}  // namespace
}  // namespace derivcheck
