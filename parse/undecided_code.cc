#include "parse/undecided_code.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/strings/match.h"
#include "parse/body_skipper.h"
#include "parse/platform.h"

namespace derivcheck {
namespace {

bool MayUseDifferentiation(const SourceFile& source, Span span) {
  constexpr std::string_view kFragments[] = {
      "Differentiable", "radient(at:", "radient(of:", "ullback(at:", "ullback(of:"};
  return MentionsDifferentiation(source.text(), span) ||
         std::ranges::any_of(kFragments, [&](std::string_view fragment) {
           return absl::StrContains(source.GetText(span), fragment);
         });
}

Name GetMemberOwnerName(const Decl& scope) {
  if (!scope.Is(DeclKind::kExtension)) return scope.name;
  return scope.type->kind == TypeReprKind::kArray ? "Array" : scope.type->name;
}

// Finds declarations by their keywords, since the branches together need not be valid code.
class UndecidedCodeScanner {
 public:
  UndecidedCodeScanner(const UndecidedRegion& region, ParsedFile& file)
      : region_(region), file_(file), lexer_(*file.source, region.span) {}

  // Returns whether the region ends with an attribute, which applies to the next declaration.
  bool Scan() {
    bool has_pending_attribute = false;
    bool precedes_code = false;
    for (Advance(); !token_.Is(TokenKind::kEnd);) {
      const Token token = token_;
      Advance();
      // In `Python.import("numpy")`, the keyword names a member.
      if (token.Is(TokenKind::kPeriod) && token_.Is(TokenKind::kIdentifier) &&
          !token_.follows_space)
        Advance();
      if (token.Is(TokenKind::kAt)) has_pending_attribute = true;
      if (token.text == "_exported") is_exported_ = true;
      if (token.Is(TokenKind::kLeftBrace) && precedes_code) SkipBraces();
      if (token.text == "of" && token_.Is(TokenKind::kColon)) {
        Advance();
        AddName(ReadQualifiedName(), UndecidedName::Kind::kDerivative);
      }
      if (!IsIntroducer(token.keyword) && !token.Is(Keyword::kCase) && !token.Is(Keyword::kActor) &&
          !token.Is(Keyword::kMacro)) {
        continue;
      }
      has_pending_attribute = false;
      precedes_code = token.Is(Keyword::kFunc) || token.Is(Keyword::kInit) ||
                      token.Is(Keyword::kVar) || token.Is(Keyword::kLet) ||
                      token.Is(Keyword::kSubscript);
      ScanDeclaration(token);
    }
    return has_pending_attribute;
  }

 private:
  void Advance() { lexer_.Read(token_); }

  // Reads tokens, because the fast skipper would search past the region for an unclosed brace.
  void SkipBraces() {
    if (has_unclosed_brace_) return;
    Lexer lexer = lexer_;
    int64_t depth = 1;
    for (Token token = token_; !token.Is(TokenKind::kEnd); token = lexer.Next()) {
      if (token.Is(TokenKind::kLeftBrace)) ++depth;
      if (!token.Is(TokenKind::kRightBrace) || --depth > 0) continue;
      lexer_ = lexer;
      return Advance();
    }
    has_unclosed_brace_ = true;
  }

  void ScanDeclaration(const Token& keyword) {
    if (keyword.Is(Keyword::kImport)) {
      if (IsIntroducer(token_.keyword)) Advance();
      // Treating the import as active can only suppress an error, never add one.
      file_.imports.push_back({.module = ResolveModuleAlias(file_.conditions, token_.text),
                               .is_exported = std::exchange(is_exported_, false),
                               .span = {keyword.span.begin, token_.span.end}});
    } else if (keyword.Is(Keyword::kExtension)) {
      const Name name = token_.Is(TokenKind::kLeftBracket) ? "Array" : ReadQualifiedName();
      AddName(name, UndecidedName::Kind::kMemberOwner);
      if (token_.Is(TokenKind::kColon) || token_.Is(TokenKind::kLeftBracket) ||
          token_.Is(TokenKind::kOperator)) {
        AddName(name, UndecidedName::Kind::kConformance);
      }
    } else if (keyword.Is(Keyword::kInit) || keyword.Is(Keyword::kSubscript)) {
      AddName(keyword.text, UndecidedName::Kind::kDeclaration);
    } else if (!IsIntroducer(token_.keyword)) {
      AddName(token_.text, UndecidedName::Kind::kDeclaration);
    }
  }

  // Returns the last component that is not `get` or `set`.
  Name ReadQualifiedName() {
    for (Name name = token_.text;;) {
      Advance();
      if (!token_.Is(TokenKind::kPeriod))
        return token_.text.starts_with('.') ? token_.text.substr(1) : name;
      Advance();
      if (token_.text != "get" && token_.text != "set") name = token_.text;
    }
  }

  void AddName(Name name, UndecidedName::Kind kind) {
    file_.undecided_names.push_back({kind, name, region_.condition});
  }

  const UndecidedRegion& region_;
  ParsedFile& file_;
  Lexer lexer_;
  Token token_;
  bool is_exported_ = false;
  bool has_unclosed_brace_ = false;
};

}  // namespace

void ScanHiddenDeclarations(Span span, ParsedFile& file) {
  if (span.begin < span.end) UndecidedCodeScanner({.span = span}, file).Scan();
}

void AddMemberOwners(const Decl* scope, ParsedFile& file) {
  for (; scope != nullptr; scope = scope->parent) {
    if (scope->IsTypeContext())
      file.undecided_names.push_back(
          {UndecidedName::Kind::kMemberOwner, GetMemberOwnerName(*scope)});
  }
}

void RecordUndecidedCode(const UndecidedRegion& region, ParsedFile& file) {
  if (MayUseDifferentiation(*file.source, region.span)) {
    file.diagnostics.push_back(Diagnose<Code::kUnknownCondition>(
        {file.source, region.condition},
        DescribeUnknownOperand(file.conditions, region.unknown_operand)));
  }
  const Decl* scope = FindInnermostDecl(file.decls, region.span.begin);
  // Code declares nothing that is visible outside it, and the body parser rejects it.
  const bool is_in_header = scope != nullptr && region.span.begin < scope->header_end;
  const bool is_among_accessors =
      scope != nullptr && scope->IsStorage() && scope->body.Contains(region.span.begin);
  if (scope != nullptr && !scope->IsTypeContext() && !is_in_header && !is_among_accessors) return;

  const Decl* affected = scope;
  if (!is_in_header && !is_among_accessors) {
    if (scope != nullptr) {
      file.undecided_names.push_back(
          {UndecidedName::Kind::kMemberOwner, GetMemberOwnerName(*scope), region.condition});
    }
    if (!UndecidedCodeScanner(region, file).Scan()) return;
    const List<const Decl*> siblings = scope != nullptr ? scope->members : file.decls;
    const auto next = std::ranges::lower_bound(siblings, region.span.end, {},
                                               [](const Decl* decl) { return decl->span.begin; });
    if (next == siblings.end()) return;
    affected = *next;
  }
  // The tree is still under construction.
  DeclFlags& flags = const_cast<Decl*>(affected)->flags;
  flags.Add(DeclFlag::kHasParseError);
  flags.Add(DeclFlag::kDependsOnUnknownCondition);
}

}  // namespace derivcheck
