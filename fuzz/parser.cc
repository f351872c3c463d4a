// Checks that the lexer and the declaration parser keep the invariants of ast/ on any input.

#include <set>
#include <vector>

#include "base/limits.h"
#include "fuzz/fuzzer.h"
#include "parse/lexer.h"
#include "parse/parse.h"

namespace derivcheck {
namespace {

class TreeChecker {
 public:
  explicit TreeChecker(const ParsedFile& file) : file_(file) {}

  void CheckFile() {
    for (const Decl* decl : file_.decls) Check(*decl, nullptr);
    for (const Decl* decl : file_.attributed_decls) Require(decls_.contains(decl));
    for (const Decl* decl : file_.inheriting_decls)
      Require(decls_.contains(decl) && decl->IsTypeContext());
    for (const TypeAttributeUse& use : file_.type_attributes) {
      Require(decls_.contains(use.owner) && use.type->kind == TypeReprKind::kAttributed);
      Require(use.parameter_of == nullptr || use.parameter_of->kind == TypeReprKind::kFunction);
      Check(use.type);
    }
    for (const Diagnostic& diagnostic : file_.diagnostics) RequireWellFormed(diagnostic);
  }

 private:
  void Check(Span span) const { RequireInFile({file_.source, span}); }

  void Check(const TypeRepr* type) {
    Require(type != nullptr && type->height < kMaxNesting);
    Check(type->span);
    if (type->base != nullptr) Check(type->base);
    const FunctionTypeRepr* function = AsFunction(*type);
    if (function != nullptr && function->thrown != nullptr) Check(function->thrown);
    for (const TypeElement& element : type->elements) Check(element.type);
  }

  void Check(List<RequirementRepr> requirements) {
    for (const RequirementRepr& requirement : requirements) {
      Check(requirement.subject);
      Check(requirement.constraint);
    }
  }

  void Check(const Attribute& attribute) {
    Check(attribute.span);
    if (attribute.kind == AttributeKind::kCustom) return Check(attribute.type);
    if (attribute.kind == AttributeKind::kNoDerivative || attribute.arguments->is_malformed) return;
    Check(attribute.arguments->requirements);
    Require(attribute.arguments->original.name.empty() ==
            (attribute.kind == AttributeKind::kDifferentiable));
  }

  void Check(const Decl& decl, const Decl* parent) {
    Require(decl.parent == parent && decl.file == &file_ && decls_.insert(&decl).second);
    for (const Span span : {decl.span, decl.name_span, decl.body, decl.initial_value}) Check(span);
    Require(decl.header_end <= file_.source->text().size());
    for (const Attribute& attribute : decl.attributes) Check(attribute);
    for (const Param& param : decl.params) Check(param.type);
    for (const TypeRepr* type : decl.inherited) Check(type);
    if (decl.generics != nullptr) Check(decl.generics->requirements);
    if (decl.type != nullptr || decl.Is(DeclKind::kExtension) || decl.Is(DeclKind::kTypeAlias) ||
        decl.Is(DeclKind::kSubscript)) {
      Check(decl.type);
    }
    if (decl.Is(DeclKind::kAccessor)) Require(parent != nullptr && parent->IsStorage());
    for (const Decl* member : decl.members) Check(*member, &decl);
  }

  const ParsedFile& file_;
  std::set<const Decl*> decls_;
};

}  // namespace

void FuzzOneInput(std::string_view input) {
  // Exactly the documented padding, so that ASan detects a read past it.
  std::vector<char> padded(input.size() + SourceFile::kPadding);
  input.copy(padded.data(), input.size());
  const SourceFile source("", SourceFile::Borrowed{{padded.data(), input.size()}});
  const auto size = static_cast<uint32_t>(input.size());

  uint32_t end = 0;
  for (const Token& token : Lex(source, {0, size})) {
    Require(end <= token.span.begin && !token.span.empty() && token.span.end <= size);
    end = token.span.end;
  }

  const Conditions conditions;
  const std::unique_ptr<ParsedFile> file = Parse(source, conditions);
  TreeChecker checker(*file);
  checker.CheckFile();
}

}  // namespace derivcheck
