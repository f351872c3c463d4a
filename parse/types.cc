#include <algorithm>

#include "base/limits.h"
#include "parse/parser.h"

namespace derivcheck {
namespace {

TypeAttribute GetSpecifier(Keyword keyword) {
  switch (keyword) {
    case Keyword::kInout:
      return TypeAttribute::kInout;
    case Keyword::kBorrowing:
    case Keyword::kShared:
      return TypeAttribute::kBorrowing;
    case Keyword::kConsuming:
    case Keyword::kOwned:
      return TypeAttribute::kConsuming;
    case Keyword::kConst:
    case Keyword::kIsolated:
    case Keyword::kNonisolated:
    case Keyword::kSending:
      return TypeAttribute::kOther;
    default:
      return TypeAttribute::kNone;
  }
}

bool IsTypeName(const Token& token) {
  return token.Is(TokenKind::kIdentifier) &&
         (!IsReserved(token.keyword) || token.Is(Keyword::kSelfType) ||
          token.Is(Keyword::kAnyType));
}

// Returns the child of a type through which an attribute still applies to the parameter, or null.
const TypeRepr* GetWrappedParameterType(const TypeRepr& type) {
  if (type.kind == TypeReprKind::kAttributed || type.kind == TypeReprKind::kVariadic) {
    return type.base;
  }
  const bool is_parenthesized = type.kind == TypeReprKind::kTuple && type.elements.size() == 1 &&
                                type.elements[0].label.empty();
  return is_parenthesized ? type.elements[0].type : nullptr;
}

}  // namespace

const TypeRepr* Parser::NewType(const TypeRepr& fields) {
  int height = 0;
  const auto include_child = [&height](const TypeRepr* child) {
    if (child != nullptr) height = std::max(height, child->height + 1);
  };
  include_child(fields.base);
  const FunctionTypeRepr* function = AsFunction(fields);
  if (function != nullptr) include_child(function->thrown);
  for (const TypeElement& element : fields.elements) include_child(element.type);
  if (height >= kMaxNesting) {
    DiagnoseNestingLimit(token().span);
    return arena_.New(TypeRepr{.span = fields.span});
  }
  TypeRepr* type = function != nullptr ? arena_.New(*function) : arena_.New(fields);
  type->height = static_cast<uint16_t>(height);
  return type;
}

const TypeRepr* Parser::WrapType(TypeReprKind kind, uint32_t begin, const TypeRepr* base) {
  return NewType({.kind = kind, .span = MakeSpanFrom(begin), .base = base});
}

const TypeRepr* Parser::FailType() {
  Fail("a type");
  return NewType({.span = GetSpanAfterPrevious()});
}

// Whether a contextual keyword such as `any` or `borrowing` applies to a type after it.
bool Parser::AtTypePrefix() {
  const Token next = Peek();
  if (next.starts_line && (next.keyword != Keyword::kNone || next.Is(TokenKind::kAt))) return false;
  return IsTypeName(next) || next.Is(Keyword::kInout) || next.Is(Keyword::kRepeat) ||
         next.Is(TokenKind::kLeftParen) || next.Is(TokenKind::kLeftBracket) ||
         next.Is(TokenKind::kAt) || next.IsOperator("~");
}

const TypeRepr* Parser::ParseType() {
  const NestingGuard nesting(*this);
  if (AtOuterDeclaration()) return FailType();
  if (At(TokenKind::kAt)) return ParseAttributedType();
  if (token().keyword != Keyword::kNone) {
    const uint32_t begin = current_offset();
    if (Consume(Keyword::kRepeat)) {
      return WrapType(TypeReprKind::kPackExpansion, begin, ParseType());
    }
    const TypeAttribute specifier = GetSpecifier(token().keyword);
    if (specifier != TypeAttribute::kNone && (At(Keyword::kInout) || AtTypePrefix())) {
      return ParseSpecifiedType(specifier);
    }
  }
  return ParseComposition();
}

const TypeRepr* Parser::ParseParameterType() {
  const uint32_t begin = current_offset();
  const TypeRepr* type = ParseType();
  return ConsumePrefix("...") ? WrapType(TypeReprKind::kVariadic, begin, type) : type;
}

const TypeRepr* Parser::ParseSpecifiedType(TypeAttribute specifier) {
  const uint32_t begin = current_offset();
  const Name name = TakeText();
  if (At(TokenKind::kLeftParen) && Peek().text == "nonsending") SkipBrackets();
  const TypeRepr* base = ParseType();
  return NewType({.kind = TypeReprKind::kAttributed,
                  .attribute = specifier,
                  .span = MakeSpanFrom(begin),
                  .name = name,
                  .base = base});
}

const TypeRepr* Parser::ParseComposition() {
  const uint32_t begin = current_offset();
  if ((At(Keyword::kAny) || At(Keyword::kSome)) && AtTypePrefix()) {
    const TypeReprKind kind =
        At(Keyword::kAny) ? TypeReprKind::kExistential : TypeReprKind::kOpaque;
    if (kind == TypeReprKind::kOpaque) last_opaque_type_ = begin;
    Advance();
    return WrapType(kind, begin, ParseType());
  }
  const TypeRepr* first = ParsePostfixType();
  const auto at_ampersand = [this] { return token().IsOperator("&") || token().IsOperator("&~"); };
  if (!at_ampersand()) return first;
  const size_t mark = elements_.size();
  elements_.Push({.type = first});
  while (at_ampersand()) {
    ConsumePrefix("&");
    if (At(Keyword::kAny) && AtTypePrefix()) Advance();
    elements_.Push({.type = ParsePostfixType()});
  }
  return NewType({.kind = TypeReprKind::kComposition,
                  .span = MakeSpanFrom(begin),
                  .elements = elements_.Take(mark, arena_)});
}

const TypeRepr* Parser::ParsePostfixType() {
  const uint32_t begin = current_offset();
  const bool is_suppressed = ConsumePrefix("~");
  if (is_suppressed || (At(Keyword::kEach) && AtTypePrefix())) {
    const NestingGuard nesting(*this);
    if (!is_suppressed) Advance();
    return WrapType(is_suppressed ? TypeReprKind::kSuppressed : TypeReprKind::kPackElement, begin,
                    ParsePostfixType());
  }
  for (const TypeRepr* type = ParsePrimaryType();;) {
    if (At(TokenKind::kPeriod)) {
      const Token member = Peek();
      if (!member.Is(TokenKind::kIdentifier) || member.Is(Keyword::kSelf) ||
          member.Is(Keyword::kInit)) {
        return type;
      }
      Advance();
      const Name spelling = file_.source->GetText(member.span);
      if (spelling == "Type" || spelling == "Protocol") {
        Advance();
        type = WrapType(TypeReprKind::kMetatype, begin, type);
      } else {
        type = ParseNamedType(type);
      }
    } else if (!token().follows_space && (ConsumePrefix("?") || ConsumePrefix("!"))) {
      type = NewType({.kind = TypeReprKind::kOptional,
                      .span = MakeSpanFrom(begin),
                      .name = text_.substr(previous_end() - 1, 1),
                      .base = type});
    } else {
      return type;
    }
  }
}

const TypeRepr* Parser::ParsePrimaryType() {
  if (IsTypeName(token())) return ParseNamedType(nullptr);
  if (At(TokenKind::kLeftParen)) return ParseParenthesizedType();
  if (At(TokenKind::kLeftBracket)) return ParseBracketedType();
  const uint32_t begin = current_offset();
  if (Consume(Keyword::kUnderscore)) return WrapType(TypeReprKind::kPlaceholder, begin, nullptr);
  if (token().IsOperator("-") && Peek().Is(TokenKind::kInteger)) Advance();
  if (!Consume(TokenKind::kInteger)) return FailType();
  const Span span = MakeSpanFrom(begin);
  return NewType(
      {.kind = TypeReprKind::kInteger, .span = span, .name = file_.source->GetText(span)});
}

const TypeRepr* Parser::ParseNamedType(const TypeRepr* base) {
  const uint32_t begin = base != nullptr ? base->span.begin : current_offset();
  Name name = TakeText();
  if (At(TokenKind::kColonColon)) {
    // `Module::Name` is read as `Module.Name`. On a member, the module is dropped.
    if (base == nullptr) {
      base = NewType({.kind = TypeReprKind::kNamed, .span = MakeSpanFrom(begin), .name = name});
    }
    Advance();
    if (!At(TokenKind::kIdentifier)) return FailType();
    name = TakeText();
  }
  const List<TypeElement> arguments =
      AtPrefix("<") && !token().starts_line ? ParseGenericArguments() : List<TypeElement>();
  return NewType({.kind = TypeReprKind::kNamed,
                  .span = MakeSpanFrom(begin),
                  .name = name,
                  .base = base,
                  .elements = arguments});
}

const TypeRepr* Parser::ParseQualifiedName() {
  if (!IsTypeName(token())) return FailType();
  const TypeRepr* type = ParseNamedType(nullptr);
  while (At(TokenKind::kPeriod) && Peek().Is(TokenKind::kIdentifier)) {
    Advance();
    type = ParseNamedType(type);
  }
  return type;
}

List<TypeElement> Parser::ParseGenericArguments() {
  const size_t mark = elements_.size();
  ConsumePrefix("<");
  while (!AtPrefix(">")) {
    elements_.Push({.type = ParseType()});
    if (!Consume(TokenKind::kComma)) break;
  }
  if (!ConsumePrefix(">")) Fail("'>'", "expected_rangle_generic_arg_list");
  return elements_.Take(mark, arena_);
}

const TypeRepr* Parser::ParseBracketedType() {
  const uint32_t begin = current_offset();
  Advance();
  TypeRepr type{.kind = TypeReprKind::kArray, .base = ParseType()};
  if (At(TokenKind::kColon) || AtWord("of")) {
    type.kind = At(TokenKind::kColon) ? TypeReprKind::kDictionary : TypeReprKind::kInlineArray;
    Advance();
    const std::array<TypeElement, 2> pair = {{{.type = type.base}, {.type = ParseType()}}};
    type.base = nullptr;
    type.elements = arena_.Copy(pair);
  }
  if (!Consume(TokenKind::kRightBracket)) Fail("']'", "expected_rbracket_array_type");
  type.span = MakeSpanFrom(begin);
  return NewType(type);
}

const TypeRepr* Parser::ParseParenthesizedType() {
  const uint32_t begin = current_offset();
  const size_t mark = elements_.size();
  Advance();
  while (!At(TokenKind::kRightParen)) {
    const Name label = AtOuterDeclaration() ? Name() : ParseParamNames().first;
    elements_.Push({label, ParseParameterType()});
    if (!Consume(TokenKind::kComma)) break;
  }
  if (!Consume(TokenKind::kRightParen)) Fail("',' or ')'", "expected_separator");
  return FinishParenthesizedType(begin, mark);
}

const TypeRepr* Parser::FinishParenthesizedType(uint32_t begin, size_t mark) {
  FunctionTypeRepr type{{.kind = TypeReprKind::kTuple}};
  const bool is_function = AtEffectOrArrow();
  if (is_function) {
    type.kind = TypeReprKind::kFunction;
    for (TypeElement& element : elements_.From(mark)) element.label = {};
    ParseEffects(type.effects, type.thrown);
    Expect(TokenKind::kArrow, "'->'");
    type.base = ParseType();
  }
  type.span = MakeSpanFrom(begin);
  type.elements = elements_.Take(mark, arena_);
  const TypeRepr* result = NewType(type);
  if (is_function) LinkParameterAttributes(*result);
  return result;
}

void Parser::LinkParameterAttributes(const TypeRepr& function) {
  std::vector<TypeAttributeUse>& uses = file_.type_attributes;
  if (uses.empty() || uses.back().type->span.begin < function.span.begin) return;
  for (const TypeElement& parameter : function.elements) {
    for (const TypeRepr* type = parameter.type; type != nullptr;
         type = GetWrappedParameterType(*type)) {
      const auto use = std::ranges::lower_bound(
          uses, type->span.begin, {}, [](const auto& entry) { return entry.type->span.begin; });
      if (use != uses.end() && use->type == type) use->parameter_of = &function;
    }
  }
}

bool Parser::AtEffectOrArrow() {
  if (At(Keyword::kAsync)) return !IsIntroducer(Peek().keyword) || !token().starts_line;
  return At(TokenKind::kArrow) || At(Keyword::kThrows) || At(Keyword::kRethrows) ||
         At(Keyword::kReasync);
}

void Parser::ParseEffects(Effects& effects, const TypeRepr*& thrown) {
  while (!At(TokenKind::kArrow) && AtEffectOrArrow()) {
    if (Consume(Keyword::kRethrows)) {
      effects.throws = Throws::kRethrows;
    } else if (Consume(Keyword::kThrows)) {
      effects.throws = Throws::kThrows;
      if (!AtOnSameLine(TokenKind::kLeftParen)) continue;
      Advance();
      thrown = ParseType();
      Expect(TokenKind::kRightParen, "')'");
    } else {
      effects.is_async = true;
      Advance();
    }
  }
}

List<RequirementRepr> Parser::ParseRequirements() {
  const size_t mark = requirements_.size();
  do {
    RequirementRepr requirement{.subject = ParseType()};
    requirement.is_same_type = ConsumePrefix("==");
    if (!requirement.is_same_type && !Consume(TokenKind::kColon)) {
      Fail("':' or '=='",
           At(TokenKind::kEqual) ? "requires_single_equal" : "expected_requirement_delim");
      break;
    }
    requirement.constraint = ParseType();
    requirements_.Push(requirement);
  } while (Consume(TokenKind::kComma));
  if (token().IsOperator("&&")) Fail("',' between requirements", "requires_comma");
  return requirements_.Take(mark, arena_);
}

}  // namespace derivcheck
