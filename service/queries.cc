#include "service/queries.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "service/edits.h"

namespace derivcheck {
namespace {

absl::Status AddLineToStatus(std::string_view path, uint32_t line, const absl::Status& status) {
  return {status.code(), absl::StrCat(path, ":", line, ": ", status.message())};
}

absl::StatusOr<const ParsedFile*> FindFileWithLine(Workspace& workspace, std::string_view path,
                                                   uint32_t line) {
  const ParsedFile* file = workspace.Parsed(path);
  if (file == nullptr) return absl::NotFoundError(absl::StrCat("there is no file '", path, "'"));
  for (const Diagnostic& diagnostic : file->diagnostics) {
    const bool is_unread =
        diagnostic.code == Code::kInvalidEncoding || diagnostic.code == Code::kLimitExceeded;
    if (is_unread && file->decls.empty()) {
      return absl::InvalidArgumentError(absl::StrCat(path, ": ", diagnostic.message));
    }
  }
  if (line == 0 || line > file->source->GetLineCount()) {
    return AddLineToStatus(path, line, absl::OutOfRangeError("the file has no such line"));
  }
  return file;
}

absl::StatusOr<DerivativeStub> MakeNormalizedStub(Workspace& workspace, const ParsedFile& file,
                                                  Span span, const StubRequest& request) {
  absl::StatusOr<DerivativeStub> stub = MakeStub(workspace.checker(), file, span, request);
  if (!stub.ok())
    return AddLineToStatus(file.source->path(), file.source->GetPosition(span.begin).line,
                           stub.status());
  NormalizeEdits(stub->fix);
  return stub;
}

}  // namespace

absl::StatusOr<std::vector<Explanation>> Explain(Workspace& workspace, std::string_view path,
                                                 std::optional<uint32_t> line) {
  const absl::StatusOr<const ParsedFile*> file =
      FindFileWithLine(workspace, path, line.value_or(1));
  if (!file.ok()) return file.status();
  std::vector<Explanation> explanations;
  for (const AttachedAttribute attribute :
       line ? FindAttributesOnLine(**file, *line) : CollectAttributes(**file)) {
    explanations.push_back(ExplainAttribute(workspace.checker(), attribute));
  }
  if (!line || !explanations.empty()) return explanations;
  return AddLineToStatus(
      path, *line,
      absl::NotFoundError("there is no '@differentiable', '@derivative' or '@transpose' "
                          "here, or it is in an inactive '#if' branch"));
}

absl::StatusOr<DerivativeStub> Stub(Workspace& workspace, std::string_view path, uint32_t line,
                                    const StubRequest& request) {
  const absl::StatusOr<const ParsedFile*> file = FindFileWithLine(workspace, path, line);
  if (!file.ok()) return file.status();
  return MakeNormalizedStub(workspace, **file, (*file)->source->GetLineSpan(line), request);
}

std::vector<Explanation> Explain(Workspace& workspace, const Decl& decl) {
  std::vector<Explanation> explanations;
  for (const AttachedAttribute attribute : CollectAttributes(*decl.file)) {
    const Decl* attached_decl = attribute.attached_decl;
    if (attached_decl == &decl || (decl.IsStorage() && attached_decl->parent == &decl)) {
      explanations.push_back(ExplainAttribute(workspace.checker(), attribute));
    }
  }
  return explanations;
}

absl::StatusOr<DerivativeStub> Stub(Workspace& workspace, const Decl& decl,
                                    const StubRequest& request) {
  return MakeNormalizedStub(workspace, *decl.file, decl.name_span, request);
}

std::vector<std::string> SplitWrt(std::string_view clause) {
  clause = absl::StripSuffix(absl::StripPrefix(absl::StripAsciiWhitespace(clause), "("), ")");
  std::vector<std::string> entries = absl::StrSplit(clause, ',', absl::SkipWhitespace());
  for (std::string& entry : entries) absl::StripAsciiWhitespace(&entry);
  return entries;
}

Completions Complete(Workspace& workspace, const std::string& path, uint32_t offset) {
  const SourceFile* source = workspace.Source(path);
  if (source == nullptr) return {};
  const CompletionSite site = FindCompletionSite(*source, offset);
  const auto complete = [&] {
    return CompleteAt(workspace.checker(), *workspace.Parsed(path), site, offset);
  };
  if (site.kind == CompletionSite::Kind::kNone) return {};
  if (site.kind == CompletionSite::Kind::kOriginal || site.kind == CompletionSite::Kind::kWrt) {
    return complete();
  }
  // The checker computes the expected linear map only for a declaration that parses.
  std::string text(source->text());
  const std::string& module = workspace.ModuleOf(path)->name;
  workspace.SetFile(module, path,
                    absl::StrCat(text.substr(0, site.type.begin), " ()",
                                 site.is_pair_closed ? "" : ")", text.substr(site.type.end)));
  Completions completions = complete();
  workspace.SetFile(module, path, std::move(text));
  return completions;
}

}  // namespace derivcheck
