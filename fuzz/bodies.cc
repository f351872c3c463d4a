// Makes every function of the input `@differentiable`, so that type inference, lowering and
// activity analysis run on all of its bodies.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "fuzz/fuzzer.h"
#include "service/workspace.h"

namespace derivcheck {

void FuzzOneInput(std::string_view input) {
  const CompilationMode mode =
      input.size() % 2 == 0 ? CompilationMode::kPerFile : CompilationMode::kWholeModule;
  // Reused, because parsing the embedded library takes longer than checking most inputs.
  static Workspace workspace;
  workspace.SetOptions({.language = {.compilation_mode = mode}, .jobs = 1});
  workspace.SetFile(
      "Main", "main.swift",
      absl::StrCat("import _Differentiation\n",
                   absl::StrReplaceAll(input, {{"\nfunc ", "\n@differentiable(reverse) func "},
                                               {"  func ", "  @differentiable(reverse) func "}})));
  const Report report = workspace.Check();
  for (const Diagnostic& diagnostic : report.diagnostics) RequireWellFormed(diagnostic);
  Require(report.summary.unverified_bodies <= report.summary.bodies);
}

}  // namespace derivcheck
