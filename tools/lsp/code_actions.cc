#include "tools/lsp/code_actions.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "service/queries.h"
#include "tools/lsp/diagnostics.h"
#include "typecheck/queries/navigate.h"

namespace derivcheck::lsp {
namespace {

class CodeActionCollector {
 public:
  explicit CodeActionCollector(const Query& query)
      : query_(query),
        workspace_(query.file.workspace()),
        file_(*workspace_.Parsed(query.file.path)),
        first_line_(file_.source->GetPosition(query.span.begin).line),
        lines_{file_.source->GetLineSpan(first_line_).begin,
               file_.source->GetLineSpan(file_.source->GetPosition(query.span.end).line).end} {}

  Json Collect() && {
    if (IsKindRequested(kQuickFix)) AddFixes();
    if (IsKindRequested(kRefactor)) AddStubs();
    return std::move(actions_);
  }

 private:
  bool IsKindRequested(std::string_view kind) const {
    return GetElements(query_.params, "context.only").empty() ||
           ContainsString(query_.params, "context.only", kind) ||
           ContainsString(query_.params, "context.only", "");
  }

  bool IsInRange(Location location) const {
    return location.file == file_.source && OverlapsOrAdjoins(location.span, lines_);
  }

  // A fix is offered at its diagnostic, and at the text that it changes.
  bool IsOffered(const Diagnostic& diagnostic, const Fix& fix) const {
    return IsInRange(diagnostic.location) || std::ranges::any_of(fix.edits, [&](const Edit& edit) {
             return IsInRange(edit.location);
           });
  }

  void AddFixes() {
    Report report = workspace_.CheckFile(query_.file.path);
    for (Diagnostic& diagnostic : report.diagnostics) {
      if (!RelocateToFile(diagnostic, *file_.source)) continue;
      for (const Fix& fix : diagnostic.fixes) {
        if (IsOffered(diagnostic, fix)) AddAction(fix, kQuickFix, &diagnostic);
      }
    }
    for (const Fix& fix : MakeRenamedOriginalFixes(workspace_.checker(), file_, lines_)) {
      AddAction(fix, kQuickFix, nullptr);
    }
  }

  void AddStubs() {
    for (const LinearMapKind kind : {LinearMapKind::kPullback, LinearMapKind::kDifferential}) {
      const absl::StatusOr<DerivativeStub> stub =
          Stub(workspace_, query_.file.path, first_line_, {kind});
      if (stub.ok()) AddAction(stub->fix, kRefactor, nullptr);
    }
  }

  Json MakeWorkspaceEdit(const Fix& fix) const {
    Json changes = Json::object();
    for (const Edit& edit : fix.edits) {
      changes[query_.converter.GetUri(*edit.location.file)].push_back(
          query_.converter.MakeTextEdit(edit));
    }
    return MakeJsonObject({{"changes", std::move(changes)}});
  }

  void AddAction(const Fix& fix, std::string_view kind, const Diagnostic* diagnostic) {
    const Location first = fix.edits.front().location;
    if (!added_fixes_.emplace(fix.title, first.file, first.span.begin).second) return;
    if (!query_.client.accepts_code_action_literals) {
      actions_.push_back(MakeJsonObject({{"title", fix.title},
                                         {"command", kApplyEditCommand},
                                         {"arguments", Json::array({MakeWorkspaceEdit(fix)})}}));
      return;
    }
    // Editors apply a preferred action without showing it, so only a safe fix qualifies.
    const bool is_preferred = diagnostic != nullptr && fix.applicability == Applicability::kSafe;
    Json action = MakeJsonObject({{"title", fix.title},
                                  {"kind", kind},
                                  {"isPreferred", is_preferred},
                                  {"edit", MakeWorkspaceEdit(fix)}});
    if (diagnostic != nullptr) {
      AppendJsonMembers(
          action,
          {{"diagnostics", Json::array({MakeLspDiagnostic(*diagnostic, query_.converter)})}});
    }
    actions_.push_back(std::move(action));
  }

  const Query& query_;
  Workspace& workspace_;
  const ParsedFile& file_;
  uint32_t first_line_;
  Span lines_;
  std::set<std::tuple<std::string, const SourceFile*, uint32_t>> added_fixes_;
  Json actions_ = Json::array();
};

}  // namespace

Json HandleCodeActions(const Query& query) { return CodeActionCollector(query).Collect(); }

}  // namespace derivcheck::lsp
