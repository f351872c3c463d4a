// Runs the editor queries at many positions of the input, which is one file.

#include "service/queries.h"

#include "fuzz/fuzzer.h"
#include "tools/query_json/render_query.h"
#include "typecheck/queries/navigate.h"

namespace derivcheck {
namespace {

void RequireEditsInFile(const Fix& fix) {
  for (const Edit& edit : fix.edits) RequireInFile(edit.location);
}

void RunQueriesAt(Workspace& workspace, const std::string& path, uint32_t offset) {
  const ParsedFile& file = *workspace.Parsed(path);
  for (const Location location : FindDefinitions(workspace.checker(), file, offset))
    RequireInFile(location);
  for (const Location location : FindReferences(workspace.checker(), file, offset).uses)
    RequireInFile(location);
  const Span replaced = Complete(workspace, path, offset).site.replaced;
  RequireInFile({workspace.Source(path), replaced});
}

}  // namespace

void FuzzOneInput(std::string_view input) {
  const std::string path = "main.swift";
  Workspace workspace;
  workspace.SetFile("Main", path, std::string(input));
  const ParsedFile& file = *workspace.Parsed(path);
  const Span whole{0, static_cast<uint32_t>(input.size())};

  for (const AttachedAttribute attribute : CollectAttributes(file))
    RenderFacts(ExplainAttribute(workspace.checker(), attribute));
  for (const Edit& edit : MakeInferredWrtEdits(workspace.checker(), file, whole))
    RequireInFile(edit.location);
  for (const Fix& fix : MakeRenamedOriginalFixes(workspace.checker(), file, whole))
    RequireEditsInFile(fix);
  const StubRequest request{input.size() % 2 == 0 ? LinearMapKind::kPullback
                                                  : LinearMapKind::kDifferential};
  for (uint32_t line = 1; line <= file.source->GetLineCount(); ++line) {
    const absl::StatusOr<DerivativeStub> stub = Stub(workspace, path, line, request);
    if (stub.ok()) RequireEditsInFile(stub->fix);
  }

  // Completion modifies the workspace, so it runs last, and only at a few positions.
  for (const std::string_view label : {"of: ", "wrt: ", "pullback: ", "func "}) {
    for (const size_t at : {input.find(label), input.rfind(label)}) {
      if (at != std::string_view::npos) RunQueriesAt(workspace, path, at + label.size());
    }
  }
}

}  // namespace derivcheck
