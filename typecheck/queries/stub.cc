#include "typecheck/queries/stub.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_replace.h"
#include "parse/characters.h"
#include "parse/scan.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/queries/source_lookup.h"
#include "typecheck/queries/stub_text.h"

namespace derivcheck {
namespace {

// The line end after `offset`, if nothing but comments and semicolons comes before it.
std::optional<uint32_t> FindLineEndAfterTrivia(const SourceFile& source, uint32_t offset) {
  const std::string_view text = source.text();
  while (offset < text.size() && !IsLineEnd(text[offset])) {
    if (IsBlank(text[offset]) || text[offset] == ';') {
      ++offset;
      continue;
    }
    if (text[offset] != '/') return std::nullopt;
    const ScanResult comment = ScanComment(text, &text[offset]);
    if (comment.status != ScanResult::Status::kClosed) return std::nullopt;
    offset = static_cast<uint32_t>(comment.end - text.data());
  }
  return offset;
}

// The first line end after `decl` at which another declaration of the same scope can go.
std::optional<uint32_t> FindInsertionOffset(const Decl& decl) {
  const List<const Decl*> siblings = GetSiblings(decl);
  for (auto sibling = std::ranges::find(siblings, &decl); sibling != siblings.end(); ++sibling) {
    if (const auto end = FindLineEndAfterTrivia(*decl.file->source, (*sibling)->span.end))
      return end;
  }
  return std::nullopt;
}

// Infers one level of indentation from the code around `decl`.
std::string InferIndentationUnit(const Decl& decl) {
  const SourceFile& source = *decl.file->source;
  const Decl& outer = decl.parent == nullptr ? decl : *decl.parent;
  const uint32_t last = source.GetPosition(outer.span.end).line;
  const size_t depth = GetIndentation(outer).size();
  for (uint32_t line = source.GetPosition(outer.header_end).line + 1; line < last; ++line) {
    const std::string_view text = source.GetText(source.GetLineSpan(line));
    const size_t indentation_width = text.find_first_not_of(" \t");
    if (indentation_width != std::string_view::npos && indentation_width > depth) {
      return std::string(text.substr(depth, indentation_width - depth));
    }
  }
  return "    ";
}

// Opens an extension with the generic signature of `context`.
std::string PrintExtensionHeader(Sema& sema, const Decl& context) {
  if (!context.Is(DeclKind::kExtension)) {
    return absl::StrCat("extension ", sema.nominals.GetQualifiedName(context), " {\n");
  }
  const SourceFile& source = *context.file->source;
  const bool has_where = context.generics != nullptr && !context.generics->requirements.empty();
  return absl::StrCat("extension ", source.GetText(context.type->span), has_where ? " " : "",
                      has_where ? source.GetText(context.generics->where_span) : "", " {\n");
}

// Inserts the stub after the original, where type names resolve in the same way. If the original's
// last line also closes its type, inserts it in a new extension.
absl::StatusOr<DerivativeStub> LayOutStub(Sema& sema, const StubPlan& plan) {
  const Decl& decl = *plan.original->decl;
  const std::string indentation_unit = InferIndentationUnit(decl);
  DerivativeStub stub;
  std::optional<uint32_t> line_end = FindInsertionOffset(decl);
  if (line_end) {
    stub.text = WriteStub(sema, plan, {std::string(GetIndentation(decl)), indentation_unit});
  } else if (decl.IsMember()) {
    const Decl* outermost = &decl;
    while (outermost->IsMember()) outermost = outermost->parent;
    if (outermost->parent == nullptr) line_end = FindInsertionOffset(*outermost);
    stub.text =
        absl::StrCat(PrintExtensionHeader(sema, *decl.parent),
                     WriteStub(sema, plan, {indentation_unit, indentation_unit, true}), "}\n");
  }
  if (!line_end) return absl::FailedPreconditionError("other code follows it on its last line");

  absl::StrReplaceAll({{"\r\n", "\n"}}, &stub.text);
  stub.insert_after_line = decl.file->source->GetPosition(*line_end).line;
  stub.needs_import = !sema.modules.GetFileScope(*decl.file).imports_differentiation;
  stub.fix = {plan.kind == LinearMapKind::kPullback ? "Generate VJP" : "Generate JVP",
              Applicability::kDisplayOnly};
  if (stub.needs_import) stub.fix.edits.push_back(AddDifferentiationImport(*decl.file));
  stub.fix.edits.push_back(
      InsertAt(decl, *line_end, "\n\n" + stub.text.substr(0, stub.text.size() - 1)));
  return stub;
}

}  // namespace

absl::StatusOr<DerivativeStub> MakeStub(Checker& checker, const ParsedFile& file, Span span,
                                        const StubRequest& request) {
  const Decl* decl = FindCallableTouching(file, span);
  if (decl == nullptr) {
    return absl::NotFoundError(
        "no function, initializer, subscript, property or accessor is declared here");
  }
  Checker::State& state = checker.state();
  const Function& original = state.sema.functions.GetFunction(*decl);
  const absl::StatusOr<StubPlan> plan = PlanStub(state, original, span, request);
  absl::StatusOr<DerivativeStub> stub = plan.ok() ? LayOutStub(state.sema, *plan) : plan.status();
  if (stub.ok()) return stub;
  return absl::FailedPreconditionError(absl::StrCat(
      "cannot write a derivative of '", GetFullName(original), "': ", stub.status().message()));
}

void AddStubFixes(Checker& checker, BodyFindings& findings) {
  Checker::State& state = checker.state();
  for (BodyFindings::Finding& finding : findings.findings) {
    const auto [original, wrt] = finding.missing_derivative;
    // A better rewrite exists, or no derivative can be registered.
    if (original == nullptr || !finding.diagnostic.fixes.empty() ||
        original->accessor == AccessorKind::kModify)
      continue;
    StubRequest request;
    for (uint32_t index : ListIndices(wrt))
      request.wrt.push_back(original->IsSelf(index) ? "self" : absl::StrCat(index));
    const absl::StatusOr<StubPlan> plan = PlanStub(state, *original, {}, request);
    if (!plan.ok()) continue;
    const Decl& decl = *original->decl;
    std::string text =
        decl.IsMember() ? absl::StrCat(PrintExtensionHeader(state.sema, *decl.parent),
                                       WriteStub(state.sema, *plan, {"    ", "    ", true}), "}\n")
                        : WriteStub(state.sema, *plan, {"", "    "});
    // The embedded library does not write its access level.
    absl::StrReplaceAll({{"\nfunc ", "\npublic func "}}, &text);
    const SourceFile* source = finding.diagnostic.location.file;
    const auto end = static_cast<uint32_t>(source->text().size());
    finding.diagnostic.fixes.push_back(
        {absl::StrCat("Add a '@derivative' stub for '", GetFullName(*original), "'"),
         Applicability::kDisplayOnly,
         {{{source, {end, end}}, "\n" + text}}});
  }
}

}  // namespace derivcheck
