// Checks, renders and fixes the input as a module of two files. What follows a form feed is a
// module `Lib`, or replaces the library module that it names in a leading comment.

#include "diagnostics/render/render.h"
#include "fuzz/fuzzer.h"
#include "service/fix.h"
#include "service/workspace.h"

namespace derivcheck {
namespace {

void LoadWorkspace(std::string_view input, Workspace& workspace) {
  const ClassParameters rule =
      input.size() % 2 == 0 ? ClassParameters::kResults : ClassParameters::kValues;
  workspace.SetOptions({.language = {.class_parameters = rule}, .jobs = 1});
  const size_t split = input.find('\f');
  const std::string_view main = input.substr(0, split);
  // The second file starts after a closing brace near the middle.
  const size_t brace = main.find("}\n\n", main.size() / 2);
  const size_t first_size = brace == std::string_view::npos ? main.size() : brace + 1;
  workspace.SetFile("Main", "a.swift", std::string(main.substr(0, first_size)));
  workspace.SetFile("Main", "b.swift",
                    "import _Differentiation" + std::string(main.substr(first_size)));
  if (split == std::string_view::npos) return;
  const std::string_view text = input.substr(split + 1);
  const std::string_view module = text.starts_with("//Swift")              ? "Swift"
                                  : text.starts_with("//_Differentiation") ? "_Differentiation"
                                                                           : "Lib";
  workspace.SetFile(module, "lib.swift", std::string(text));
}

}  // namespace

void FuzzOneInput(std::string_view input) {
  Workspace workspace;
  LoadWorkspace(input, workspace);
  const Report report = workspace.Check();
  for (const Diagnostic& diagnostic : report.diagnostics) RequireWellFormed(diagnostic);
  Require(report.summary.unverified_bodies <= report.summary.bodies);
  RenderText(report, false);
  RenderSarif(report, "");

  // Parallel checking requires that a result does not depend on what was checked before.
  Workspace fresh;
  LoadWorkspace(input, fresh);
  Require(RenderJson(fresh.CheckFile("b.swift")) == RenderJson(workspace.CheckFile("b.swift")));
  Require(RenderJson(report) == RenderJson(workspace.Check()));

  Require(ApplyFixes(workspace, workspace.OwnFiles(), false).converged);
}

}  // namespace derivcheck
