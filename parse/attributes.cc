
#include <algorithm>

#include "parse/attribute_names.h"
#include "parse/parser.h"

namespace derivcheck {
namespace {

std::optional<Modifier> FindAttributeModifier(Name name) {
  if (name == "inlinable") return Modifier::kInlinable;
  if (name == "usableFromInline") return Modifier::kUsableFromInline;
  if (name == "_alwaysEmitIntoClient") return Modifier::kAlwaysEmitIntoClient;
  if (name == "_transparent") return Modifier::kTransparent;
  if (name == "propertyWrapper") return Modifier::kPropertyWrapper;
  if (name == "_disfavoredOverload") return Modifier::kDisfavoredOverload;
  if (name == "dynamicMemberLookup") return Modifier::kDynamicMemberLookup;
  if (name == "frozen" || name == "_fixed_layout") return Modifier::kFrozen;
  if (name == "_marker") return Modifier::kMarker;
  return std::nullopt;
}

std::optional<Modifier> FindKeywordModifier(Keyword keyword) {
  switch (keyword) {
    case Keyword::kStatic:
    case Keyword::kClass:
      return Modifier::kStatic;
    case Keyword::kMutating:
      return Modifier::kMutating;
    case Keyword::kNonmutating:
      return Modifier::kNonmutating;
    case Keyword::kConsuming:
    case Keyword::kLegacyConsuming:
      return Modifier::kConsuming;
    case Keyword::kBorrowing:
      return Modifier::kBorrowing;
    case Keyword::kFinal:
      return Modifier::kFinal;
    case Keyword::kOverride:
      return Modifier::kOverride;
    case Keyword::kRequired:
      return Modifier::kRequired;
    case Keyword::kDynamic:
      return Modifier::kDynamic;
    case Keyword::kIndirect:
      return Modifier::kIndirect;
    case Keyword::kLazy:
      return Modifier::kLazy;
    case Keyword::kWeak:
      return Modifier::kWeak;
    case Keyword::kPrefix:
      return Modifier::kPrefix;
    case Keyword::kPostfix:
      return Modifier::kPostfix;
    default:
      return std::nullopt;
  }
}

Access GetAccessLevel(Keyword keyword) {
  switch (keyword) {
    case Keyword::kPrivate:
      return Access::kPrivate;
    case Keyword::kFilePrivate:
      return Access::kFilePrivate;
    case Keyword::kInternal:
      return Access::kInternal;
    case Keyword::kPackage:
      return Access::kPackage;
    case Keyword::kPublic:
      return Access::kPublic;
    case Keyword::kOpen:
      return Access::kOpen;
    default:
      return Access::kUnspecified;
  }
}

TypeAttribute GetTypeAttribute(Name name) {
  if (name == "escaping") return TypeAttribute::kEscaping;
  if (name == "autoclosure") return TypeAttribute::kAutoclosure;
  if (name == "Sendable") return TypeAttribute::kSendable;
  if (name == "convention") return TypeAttribute::kConvention;
  if (name == "differentiable") return TypeAttribute::kDifferentiable;
  if (name == "noDerivative") return TypeAttribute::kNoDerivative;
  return TypeAttribute::kOther;
}

// After any other attribute of a type, a parenthesis begins the type.
bool TypeAttributeTakesArguments(Name name) {
  return name == "convention" || name == "isolated" || name == "_opaqueReturnTypeOf" ||
         name == "_lifetime" || name == "lifetime" || name == "derivative" || name == "transpose";
}

bool IsModifierArgument(Name word) {
  return word == "set" || word == "safe" || word == "unsafe" || word == "nonsending";
}

bool MayFollowModifier(const Token& token) {
  return IsIntroducer(token.keyword) || IsReservedModifier(token.keyword) ||
         IsContextualModifier(token.keyword) || token.Is(Keyword::kActor) ||
         token.Is(Keyword::kMacro);
}

}  // namespace

bool Parser::AtModifier() {
  if (IsReservedModifier(token().keyword)) return true;
  if (At(Keyword::kClass)) {
    const Token next = Peek();
    // `class open {` declares a class.
    if (IsReserved(next.keyword) || !MayFollowModifier(next)) return MayFollowModifier(next);
    const Cursor start = cursor_;
    Advance();
    const bool is_modifier = AtModifier();
    Rewind(start);
    return is_modifier;
  }
  if (!IsContextualModifier(token().keyword)) return false;

  const Cursor start = cursor_;
  Advance();
  if (At(TokenKind::kLeftParen) && IsModifierArgument(Peek().text)) SkipBrackets();
  const bool is_modifier =
      MayFollowModifier(token()) || AtOnSameLine(Keyword::kCase) || AtOnSameLine(TokenKind::kAt) ||
      (At(TokenKind::kIdentifier) && FindAccessor(token().text) != AccessorKind::kNone);
  Rewind(start);
  return is_modifier;
}

bool Parser::AtDifferentiationAttribute() {
  return At(TokenKind::kAt) && FindDifferentiationAttribute(Peek().text).has_value();
}

Import Parser::ParseAttributesAndModifiers(Decl& decl) {
  Import import;
  const size_t mark = attributes_.size();
  for (;;) {
    // An attribute inside `#if` is often indented further than its declaration.
    if (token().starts_line && current_offset() != decl.span.begin)
      indentation_ = std::min(indentation_, GetIndentation());
    if (At(TokenKind::kAt)) {
      ParseAttribute(decl, import);
    } else if (AtModifier()) {
      ParseModifier(decl);
    } else {
      break;
    }
  }
  TakeAttributes(decl, mark);
  return import;
}

void Parser::ParseAttribute(Decl& decl, Import& import) {
  const uint32_t begin = current_offset();
  Advance();
  if (!At(TokenKind::kIdentifier) || token().starts_line) return Fail("the name of an attribute");
  const Name name = token().text;
  if (const std::optional<AttributeKind> kind = FindDifferentiationAttribute(name)) {
    attributes_.Push(ParseDifferentiationAttribute(*kind, begin));
    return;
  }
  if (const std::optional<Modifier> modifier = FindAttributeModifier(name)) {
    decl.modifiers.Add(*modifier);
    return Advance();
  }

  const TypeRepr* custom = nullptr;
  if (IsBuiltInAttribute(name)) {
    Advance();
  } else {
    custom = ParseCustomAttributeName();
  }
  if (AtOnSameLine(TokenKind::kLeftParen)) {
    if (name == "available" && AtUnavailableEverywhere()) {
      decl.modifiers.Add(Modifier::kUnavailable);
    } else if (name == "_semantics" && Peek().text == R"("autodiff.nonvarying")") {
      decl.modifiers.Add(Modifier::kNonvarying);
    } else if (name == "export" && Peek().text == "implementation") {
      decl.modifiers.Add(Modifier::kAlwaysEmitIntoClient);
    }
    SkipBrackets();
  }
  import.is_exported = import.is_exported || name == "_exported";
  import.is_testable = import.is_testable || name == "testable";
  if (custom != nullptr) attributes_.Push({.span = MakeSpanFrom(begin), .type = custom});
}

const TypeRepr* Parser::ParseCustomAttributeName() {
  const Token first = token();
  const TypeRepr* name = ParseQualifiedName();
  const Name suggestion =
      name->base == nullptr ? FindSimilarDifferentiationAttribute(name->name) : Name();
  std::vector<SimilarAttribute>& similar = file_.similar_attributes;
  // Backtracking may read an attribute again.
  if (!suggestion.empty() &&
      (similar.empty() || similar.back().name_span.end <= first.span.begin)) {
    similar.push_back({name->name, first.span, suggestion});
  }
  return name;
}

// Looks ahead for `(*, ..., unavailable, ...)`.
bool Parser::AtUnavailableEverywhere() {
  Lexer lexer = cursor_.lexer;
  if (!lexer.Next().IsOperator("*")) return false;
  for (Token next = lexer.Next();; next = lexer.Next()) {
    if (next.Is(TokenKind::kIdentifier) && next.text == "unavailable") return true;
    if (next.Is(TokenKind::kRightParen) || next.Is(TokenKind::kAt) || next.Is(TokenKind::kEnd)) {
      return false;
    }
  }
}

void Parser::ParseModifier(Decl& decl) {
  const Keyword keyword = token().keyword;
  Advance();
  if (keyword == Keyword::kClass) decl.modifiers.Add(Modifier::kClass);
  const bool has_argument = AtOnSameLine(TokenKind::kLeftParen);
  if (has_argument) SkipBrackets();
  if (const Access access = GetAccessLevel(keyword); access != Access::kUnspecified) {
    (has_argument ? decl.setter_access : decl.access) = access;
  } else if (const std::optional<Modifier> modifier = FindKeywordModifier(keyword)) {
    decl.modifiers.Add(*modifier);
  }
}

// Parses the attributes of a parameter. A differentiation attribute is invalid there, so it is
// attached to a placeholder declaration that the checker diagnoses.
bool Parser::ParseInnerAttributes() {
  if (!At(TokenKind::kAt)) return false;
  const OpenDecl open = Open(DeclKind::kOther);
  const size_t mark = attributes_.size();
  for (Import unused; At(TokenKind::kAt);) ParseAttribute(open.decl, unused);
  TakeAttributes(open.decl, mark);
  const bool has_custom = HasCustomAttribute(open.decl);
  CloseUnlessEmpty(open);
  return has_custom;
}

const TypeRepr* Parser::ParseAttributedType() {
  TypeRepr type{.kind = TypeReprKind::kAttributed, .span = token().span};
  Advance();
  if (!At(TokenKind::kIdentifier)) return FailType();
  type.name = token().text;
  type.attribute = GetTypeAttribute(type.name);
  if (type.attribute == TypeAttribute::kDifferentiable) {
    type.attribute = ParseDifferentiableTypeArguments();
    // The type has lost its malformed attribute, so nothing may be compared with it.
    if (type.attribute == TypeAttribute::kOther && current_ != nullptr)
      current_->flags.Add(DeclFlag::kHasParseError);
  } else if (IsBuiltInAttribute(type.name)) {
    Advance();
    if (At(TokenKind::kLeftParen) && TypeAttributeTakesArguments(type.name)) {
      if (type.attribute == TypeAttribute::kConvention) type.name = Peek().text;
      SkipBrackets();
    }
  } else {
    type.name = ParseCustomAttributeName()->name;
  }

  const bool is_differentiation = type.attribute == TypeAttribute::kDifferentiable ||
                                  type.attribute == TypeAttribute::kLinear ||
                                  type.attribute == TypeAttribute::kNoDerivative;
  // The entry is added before the nested types to keep source order. Its pointer is replaced below.
  const size_t index = file_.type_attributes.size();
  if (is_differentiation) file_.type_attributes.push_back({current_, &type});
  type.base = ParseType();
  type.span = MakeSpanFrom(type.span.begin);
  const TypeRepr* result = NewType(type);
  if (is_differentiation) file_.type_attributes[index].type = result;
  if (is_differentiation && result->kind == TypeReprKind::kError) {
    file_.type_attributes.resize(index);
  }
  return result;
}

void Parser::SkipAttributesAndModifiers() {
  // This lookahead runs on many lines, so its length is bounded.
  constexpr int kMaxSkipped = 32;
  for (int skipped = 0; skipped < kMaxSkipped; ++skipped) {
    if (Consume(TokenKind::kAt)) {
      while (Consume(TokenKind::kIdentifier) && Consume(TokenKind::kPeriod)) {
      }
      if (AtGenericArguments()) AdvanceTo(angles_.end);
    } else if (AtModifier()) {
      Advance();
    } else {
      return;
    }
    if (AtOnSameLine(TokenKind::kLeftParen)) SkipBrackets();
  }
}

}  // namespace derivcheck
