#include "tools/lsp/features.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "service/queries.h"
#include "tools/lsp/code_actions.h"
#include "tools/query_json/render_query.h"
#include "typecheck/queries/navigate.h"

namespace derivcheck::lsp {
namespace {

const ParsedFile& GetParsedFile(const Query& query) {
  return *query.file.workspace().Parsed(query.file.path);
}

Checker& GetChecker(const Query& query) { return query.file.workspace().checker(); }

// Returns a Markdown code block whose fence does not occur in `text`.
std::string MakeCodeBlock(std::string_view text) {
  std::string fence = "```";
  while (absl::StrContains(text, fence)) fence += fence;
  return absl::StrCat(fence, "text\n", text, fence);
}

Json MakeHover(const Query& query, const std::string& text, Location location) {
  const bool is_markdown = query.client.prefers_markdown;
  return MakeJsonObject({
      {"contents", MakeJsonObject({{"kind", is_markdown ? "markdown" : "plaintext"},
                                   {"value", is_markdown ? MakeCodeBlock(text) : text}})},
      {"range", query.converter.MakeRange(location)},
  });
}

Json HandleHover(const Query& query) {
  const std::vector<AttachedAttribute> found =
      FindAttributesTouching(GetParsedFile(query), query.span);
  if (found.empty()) {
    const ParsedFile& file = GetParsedFile(query);
    const std::vector<BodyExplanation> bodies = ExplainBody(GetChecker(query), file, query.span);
    if (bodies.empty()) return nullptr;
    return MakeHover(query, RenderBodyExplanationsText(bodies), {file.source, query.span});
  }
  const Explanation explanation = ExplainAttribute(GetChecker(query), found.front());
  return MakeHover(query, RenderFacts(explanation), explanation.location);
}

Json HandleInlayHints(const Query& query) {
  constexpr int kParameterHint = 2;
  const auto make_hint = [&](const Edit& edit) {
    return MakeJsonObject({
        {"position", query.converter.MakePosition(*edit.location.file, edit.location.span.begin)},
        {"label", edit.text},
        {"kind", kParameterHint},
        {"textEdits", Json::array({query.converter.MakeTextEdit(edit)})},
    });
  };
  return MakeJsonArray(MakeInferredWrtEdits(GetChecker(query), GetParsedFile(query), query.span),
                       make_hint);
}

Json MakeLocations(const Query& query, const std::vector<Location>& locations) {
  return MakeJsonArray(locations,
                       [&](Location each) { return query.converter.MakeLocation(each); });
}

Json HandleDefinition(const Query& query) {
  return MakeLocations(query,
                       FindDefinitions(GetChecker(query), GetParsedFile(query), query.span.begin));
}

Json HandleReferences(const Query& query) {
  auto [declaration, uses] =
      FindReferences(GetChecker(query), GetParsedFile(query), query.span.begin);
  if (declaration.file != nullptr && IsMemberTrue(query.params, "context.includeDeclaration")) {
    uses.insert(uses.begin(), declaration);
  }
  return MakeLocations(query, uses);
}

int GetCompletionItemKind(CompletionSite::Kind site) {
  constexpr int kReference = 18;  // Not Function, to which editors append parentheses.
  constexpr int kVariable = 6;
  constexpr int kTypeParameter = 25;
  if (site == CompletionSite::Kind::kOriginal) return kReference;
  return site == CompletionSite::Kind::kWrt ? kVariable : kTypeParameter;
}

Json HandleCompletion(const Query& query) {
  Workspace& workspace = query.file.workspace();
  const Completions completions = Complete(workspace, query.file.path, query.span.begin);
  const Location replaced{workspace.Source(query.file.path), completions.site.replaced};
  const char* prefix = replaced.file->GetText({0, replaced.span.begin}).ends_with(':') ? " " : "";
  int rank = 0;
  const auto make_item = [&](const Completions::Choice& choice) {
    Json item = MakeJsonObject({
        {"label", choice.text},
        {"kind", GetCompletionItemKind(completions.site.kind)},
        {"detail", choice.detail},
        {"sortText", absl::StrCat(absl::Dec(rank++, absl::kZeroPad3))},
        {"textEdit", query.converter.MakeTextEdit({replaced, prefix + choice.text})},
    });
    // A linear map replaces the existing type, so that text must not filter the item out.
    if (completions.site.kind >= CompletionSite::Kind::kPullback && !replaced.span.empty()) {
      AppendJsonMembers(item, {{"filterText", replaced.file->GetText(replaced.span)}});
    }
    return item;
  };
  return MakeJsonObject({{"isIncomplete", completions.has_more},
                         {"items", MakeJsonArray(completions.choices, make_item)}});
}

using Argument = Feature::Argument;

constexpr Feature kFeatures[] = {
    {"textDocument/hover", Argument::kPosition, HandleHover},
    {"textDocument/inlayHint", Argument::kRange, HandleInlayHints},
    {"textDocument/definition", Argument::kPosition, HandleDefinition},
    {"textDocument/references", Argument::kPosition, HandleReferences},
    {"textDocument/completion", Argument::kPosition, HandleCompletion},
    {"textDocument/codeAction", Argument::kRange, HandleCodeActions},
};

}  // namespace

const Feature* FindFeature(std::string_view method) {
  const auto* found = std::ranges::find(kFeatures, method, &Feature::method);
  return found == std::end(kFeatures) ? nullptr : found;
}

void AppendFeatureCapabilities(Json& capabilities, const ClientCapabilities& client) {
  AppendJsonMembers(
      capabilities,
      {
          {"hoverProvider", true},
          {"inlayHintProvider", true},
          {"definitionProvider", true},
          {"referencesProvider", true},
          {"completionProvider",
           MakeJsonObject({{"triggerCharacters", Json::array({":", " ", "(", "."})}})},
      });
  if (client.accepts_code_action_literals) {
    AppendJsonMembers(
        capabilities,
        {{"codeActionProvider",
          MakeJsonObject({{"codeActionKinds", Json::array({kQuickFix, kRefactor})}})}});
  } else {
    AppendJsonMembers(capabilities,
                      {{"codeActionProvider", true},
                       {"executeCommandProvider",
                        MakeJsonObject({{"commands", Json::array({kApplyEditCommand})}})}});
  }
}

}  // namespace derivcheck::lsp
