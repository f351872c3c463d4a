#include <algorithm>

#include "parse/parser.h"

namespace derivcheck {
namespace {

bool HasDifferentiationAttribute(const Decl& decl) {
  return std::ranges::any_of(decl.attributes, [](const Attribute& attribute) {
    return attribute.kind != AttributeKind::kCustom;
  });
}

// These are built in, and declare nothing.
bool IsInertPound(Name name) {
  static constexpr Name kInert[] = {"#assert",   "#available",      "#column",      "#dsohandle",
                                    "#error",    "#file",           "#fileID",      "#filePath",
                                    "#function", "#isolation",      "#keyPath",     "#line",
                                    "#selector", "#sourceLocation", "#unavailable", "#warning"};
  return std::ranges::find(kInert, name) != std::end(kInert);
}

}  // namespace

Parser::OpenDecl Parser::Open(DeclKind kind) {
  Decl* decl =
      reusable_decl_ != nullptr ? std::exchange(reusable_decl_, nullptr) : arena_.New<Decl>();
  decl->kind = kind;
  decl->keyword = current_offset();
  decl->name_span = token().span;
  decl->span.begin = current_offset();
  decl->file = decl_file_;
  decl->parent = current_;
  const OpenDecl open{*decl, std::exchange(current_, decl), decls_.size(), indentation_,
                      file_.attributed_decls.size()};
  if (token().starts_line && kind != DeclKind::kBlock) indentation_ = GetIndentation();
  return open;
}

void Parser::Close(const OpenDecl& open) {
  Decl& decl = open.decl;
  decl.span = MakeSpanFrom(decl.span.begin);
  if (decl.header_end == 0) decl.header_end = decl.body.empty() ? decl.span.end : decl.body.begin;
  decl.members = decls_.Take(open.mark, arena_);
  decls_.Push(&decl);
  current_ = open.outer;
  indentation_ = open.outer_indentation;
}

void Parser::CloseUnlessEmpty(const OpenDecl& open) {
  const bool owns_type_attribute =
      !file_.type_attributes.empty() && file_.type_attributes.back().owner == &open.decl;
  if (decls_.size() > open.mark || owns_type_attribute || HasDifferentiationAttribute(open.decl)) {
    return Close(open);
  }
  current_ = open.outer;
  indentation_ = open.outer_indentation;
  open.decl = {};
  reusable_decl_ = &open.decl;
}

Parser::OpenDecl Parser::OpenSibling(const OpenDecl& earlier) {
  const Decl& first = earlier.decl;
  const OpenDecl open = Open(first.kind);
  Decl& decl = open.decl;
  decl.access = first.access;
  decl.setter_access = first.setter_access;
  decl.flags = first.flags;
  decl.modifiers = first.modifiers;
  decl.keyword = first.keyword;
  decl.span.begin = first.span.begin;
  decl.attributes = first.attributes;
  if (first.Is(DeclKind::kVar)) decl.flags.Add(DeclFlag::kNonFirstBinding);
  std::vector<const Decl*>& attributed_decls = file_.attributed_decls;
  if (earlier.attributed_mark < attributed_decls.size() &&
      attributed_decls[earlier.attributed_mark] == &first)
    attributed_decls.push_back(&decl);
  return open;
}

void Parser::TakeAttributes(Decl& decl, size_t mark) {
  decl.attributes = attributes_.Take(mark, arena_);
  if (HasDifferentiationAttribute(decl)) file_.attributed_decls.push_back(&decl);
}

bool Parser::AtIntroducer() {
  if (IsIntroducer(token().keyword)) return true;
  if (At(Keyword::kCase)) {
    // In a body, `case` is a label. While a member is being parsed, its type is the parent.
    return InTypeBody() || (current_ != nullptr && current_->IsMember() && current_->body.empty());
  }
  if (!At(Keyword::kActor) && !At(Keyword::kMacro)) return false;
  const Token next = Peek();
  return next.Is(TokenKind::kIdentifier) && !IsReserved(next.keyword) && !next.starts_line;
}

bool Parser::AtDeclaration() { return At(TokenKind::kAt) || AtIntroducer() || AtModifier(); }

const Decl* Parser::ParseLocalDecl(Decl& parent, int depth) {
  current_ = &parent;
  decl_file_ = parent.file;
  depth_ = depth;
  ParseDeclaration();
  return decls_.size() == 0 ? nullptr : decls_.From(0)[0];
}

void Parser::ParseDeclaration() {
  const OpenDecl open = Open(DeclKind::kOther);
  Decl& decl = open.decl;
  const Import import = ParseAttributesAndModifiers(decl);
  decl.keyword = current_offset();
  decl.name_span = token().span;
  if (!AtIntroducer()) return ParseNonDeclaration(open);

  switch (token().keyword) {
    case Keyword::kLet:
    case Keyword::kVar:
      return ParseVariables(open);
    case Keyword::kCase:
      return ParseEnumCases(open);
    case Keyword::kImport:
      ParseImport(decl, import);
      return CloseUnlessEmpty(open);
    case Keyword::kActor:
      decl.modifiers.Add(Modifier::kActor);
      [[fallthrough]];
    case Keyword::kClass:
      ParseTypeDeclaration(decl, DeclKind::kClass);
      break;
    case Keyword::kStruct:
      ParseTypeDeclaration(decl, DeclKind::kStruct);
      break;
    case Keyword::kEnum:
      ParseTypeDeclaration(decl, DeclKind::kEnum);
      break;
    case Keyword::kProtocol:
      ParseTypeDeclaration(decl, DeclKind::kProtocol);
      break;
    case Keyword::kExtension:
      ParseTypeDeclaration(decl, DeclKind::kExtension);
      break;
    case Keyword::kTypeAlias:
      ParseAlias(decl, DeclKind::kTypeAlias);
      break;
    case Keyword::kAssociatedType:
      ParseAlias(decl, DeclKind::kAssociatedType);
      break;
    case Keyword::kFunc:
      ParseFunction(decl, DeclKind::kFunc);
      break;
    case Keyword::kInit:
      ParseFunction(decl, DeclKind::kInit);
      break;
    case Keyword::kDeinit:
      ParseFunction(decl, DeclKind::kDeinit);
      break;
    case Keyword::kMacro:
      ParseFunction(decl, DeclKind::kOther);
      break;
    case Keyword::kSubscript:
      ParseSubscript(decl);
      break;
    case Keyword::kPrecedenceGroup:
      ParsePrecedenceGroup(decl);
      break;
    default:
      ParseOperatorDeclaration(decl);
  }
  Close(open);
}

// Any attributes and modifiers have been read, and no keyword follows them.
void Parser::ParseNonDeclaration(const OpenDecl& open) {
  Decl& decl = open.decl;
  if (At(TokenKind::kPound)) {
    const bool is_inert = IsInertPound(token().text);
    if (!is_inert) decl.kind = DeclKind::kMacroExpansion;
    ParseMacroExpansion(decl);
    return is_inert ? CloseUnlessEmpty(open) : Close(open);
  }
  // Closures and statements have attributes too.
  if (!failure_ && !decl.IsMember() && !HasDifferentiationAttribute(decl)) {
    return CloseUnlessEmpty(open);
  }
  Fail("a declaration");
  FinishHeader(decl);
  if (At(TokenKind::kLeftBrace)) ParseBody(decl);
  Close(open);
}

void Parser::ParseName(Decl& decl) {
  if (!AtName() || (token().starts_line && AtDeclaration())) return Fail("a name");
  decl.name_span = token().span;
  decl.name = TakeText();
}

void Parser::ParseImport(Decl& decl, Import import) {
  Advance();
  const bool is_scoped = IsIntroducer(token().keyword) && !token().starts_line;
  if (is_scoped) Advance();
  if (!AtName()) Fail("the name of a module");
  import.module = ResolveModuleAlias(file_.conditions, TakeText());
  while (Consume(TokenKind::kPeriod) || Consume(TokenKind::kColonColon) || ConsumePrefix(".")) {
    const Name component = TakeText();
    if (is_scoped) import.member = component;
  }
  import.span = MakeSpanFrom(decl.span.begin);
  if (!import.module.empty()) file_.imports.push_back(import);
  FinishHeader(decl);
}

void Parser::ParseTypeDeclaration(Decl& decl, DeclKind kind) {
  decl.kind = kind;
  Advance();
  Generics generics;
  if (kind == DeclKind::kExtension) {
    decl.type = ParseType();
  } else {
    ParseName(decl);
    ParseGenericParams(generics);
  }
  ParseInheritance(decl);
  if (!decl.inherited.empty()) file_.inheriting_decls.push_back(&decl);
  ParseWhereClause(decl, generics);
  FinishHeader(decl);
  if (AtBody(decl)) return ParseMembers(decl);
  if (!decl.Has(DeclFlag::kHasParseError)) Fail("'{'");
  Recover(decl);
  MarkMemberParseError(&decl);
}

void Parser::ParseMembers(Decl& decl) {
  const NestingGuard nesting(*this);
  decl.body = token().span;
  Consume(TokenKind::kLeftBrace);
  while (!AtBlockEnd()) {
    if (!Consume(TokenKind::kSemicolon)) ParseDeclaration();
  }
  CloseBlock(decl.body.begin);
  decl.body = MakeSpanFrom(decl.body.begin);
}

void Parser::ParseAlias(Decl& decl, DeclKind kind) {
  decl.kind = kind;
  Advance();
  ParseName(decl);
  Generics generics;
  ParseGenericParams(generics);
  if (kind == DeclKind::kAssociatedType) ParseInheritance(decl);
  if (Consume(TokenKind::kEqual)) {
    decl.type = ParseType();
  } else if (kind == DeclKind::kTypeAlias) {
    Fail("'='");
    decl.type = FailType();
  }
  ParseWhereClause(decl, generics);
  FinishHeader(decl);
}

// A macro declaration is parsed like a function, with the kind kOther.
void Parser::ParseFunction(Decl& decl, DeclKind kind) {
  decl.kind = kind;
  const Name keyword = TakeText();
  if (kind == DeclKind::kDeinit) {
    ParseEffects(decl.effects, decl.thrown);
  } else if (kind == DeclKind::kInit) {
    decl.name = keyword;
    if (AtPrefix("!")) decl.modifiers.Add(Modifier::kImplicitlyUnwrapped);
    if (ConsumePrefix("?") || ConsumePrefix("!")) decl.modifiers.Add(Modifier::kFailable);
    ParseSignature(decl, Labels::kByDefault);
  } else if (At(TokenKind::kOperator)) {
    ParseOperatorName(decl);
    ParseSignature(decl, Labels::kNever);
  } else {
    ParseName(decl);
    ParseSignature(decl, Labels::kByDefault);
  }
  FinishHeader(decl);
  if (AtBody(decl)) ParseBody(decl);
}

void Parser::ParseOperatorName(Decl& decl) {
  decl.name_span = token().span;
  // In `func ==<T>`, the last character opens the generic parameters.
  if (token().text.size() > 1 && token().text.ends_with('<') && Peek().Is(TokenKind::kIdentifier)) {
    --decl.name_span.end;
  }
  decl.name = file_.source->GetText(decl.name_span);
  AdvanceTo(decl.name_span.end);
}

void Parser::ParseEnumCases(const OpenDecl& first) {
  first.decl.kind = DeclKind::kEnumCase;
  Advance();
  ParseEnumCase(first);
  while (Consume(TokenKind::kComma)) ParseEnumCase(OpenSibling(first));
}

void Parser::ParseEnumCase(const OpenDecl& open) {
  Decl& decl = open.decl;
  ParseName(decl);
  if (AtOnSameLine(TokenKind::kLeftParen)) decl.params = ParseParams(Labels::kPayload);
  decl.header_end = previous_end();
  if (Consume(TokenKind::kEqual)) decl.initial_value = SkipExpression();
  if (!At(TokenKind::kComma)) FinishHeader(decl);
  Close(open);
}

void Parser::ParseOperatorDeclaration(Decl& decl) {
  Advance();
  if (!At(TokenKind::kOperator)) Fail("an operator");
  InfixOperatorDecl infix{.name = TakeText()};
  if (Consume(TokenKind::kColon)) {
    infix.precedence_group = ParseQualifiedName()->name;
    while (Consume(TokenKind::kComma)) ParseQualifiedName();
  }
  if (!failure_ && !decl.Has(Modifier::kPrefix) && !decl.Has(Modifier::kPostfix)) {
    file_.infix_operators.push_back(infix);
  }
  FinishHeader(decl);
  if (At(TokenKind::kLeftBrace)) ParseBody(decl);
}

void Parser::ParsePrecedenceGroup(Decl& decl) {
  Advance();
  if (!AtName()) Fail("a name");
  PrecedenceGroup group{.name = TakeText()};
  FinishHeader(decl);
  if (!At(TokenKind::kLeftBrace)) return;
  const Checkpoint body = Save();
  Advance();
  while (At(TokenKind::kIdentifier)) {
    const Name key = TakeText();
    Expect(TokenKind::kColon, "':'");
    if (key == "assignment") group.is_assignment = At(Keyword::kTrue);
    if (key == "associativity" && !AtWord("none")) {
      group.associativity = AtWord("left") ? Associativity::kLeft : Associativity::kRight;
    }
    const size_t mark = labels_.size();
    do labels_.Push(TakeText());
    while (Consume(TokenKind::kComma));
    if (key == "higherThan") group.higher_than = labels_.Take(mark, arena_);
    if (key == "lowerThan") group.lower_than = labels_.Take(mark, arena_);
    labels_.Drop(mark);
  }
  if (At(TokenKind::kRightBrace)) file_.precedence_groups.push_back(group);
  Restore(body);
  ParseBody(decl);
}

void Parser::ParseMacroExpansion(Decl& decl) {
  Advance();
  if (Consume(TokenKind::kColonColon)) Advance();
  if (AtPrefix("<") && !token().follows_space) ParseGenericArguments();
  if (AtOnSameLine(TokenKind::kLeftParen)) SkipGroup();
  while (At(TokenKind::kLeftBrace)) {
    SkipCode();
    if (!AtLabelledClosure()) break;
    Advance();
    Advance();
  }
  Recover(decl);
}

}  // namespace derivcheck
