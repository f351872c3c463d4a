#include "absl/strings/ascii.h"
#include "parse/body_parser.h"

namespace derivcheck {

// The pattern ends at the previous token.
Pattern* BodyParser::NewPattern(PatternKind kind, uint32_t begin, const Pattern* base) {
  return arena_.New(Pattern{
      .kind = kind, .id = body_.pattern_count++, .span = MakeSpanFrom(begin), .base = base});
}

Pattern* BodyParser::MakeBindingPattern(Name name, Span span, PatternMode mode) {
  Pattern* pattern = NewPattern(PatternKind::kBinding, span.begin);
  pattern->span = span;
  pattern->name = name;
  if (mode.shares_bindings) pattern->local = scopes_.FindInInnermostScope(name);
  if (pattern->local == nullptr) {
    Local* local = NewLocal(mode.binding_kind.value_or(LocalKind::kLet), name, span);
    pending_locals_.Push(local);
    pattern->local = local;
  }
  return pattern;
}

void BodyParser::DeclarePendingLocals(size_t mark) {
  for (Local* local : pending_locals_.From(mark)) scopes_.Declare(*local);
  pending_locals_.Drop(mark);
}

const Pattern* BodyParser::ParseTypedPattern(PatternMode mode) {
  const Pattern* base = ParseMatchPattern(mode);
  if (!Consume(TokenKind::kColon)) return base;
  const TypeRepr* type = ParseType();
  Pattern* typed = NewPattern(PatternKind::kTyped, base->span.begin, base);
  typed->type = type;
  return typed;
}

const Pattern* BodyParser::ParseMatchPattern(PatternMode mode) {
  Subtree subtree(*this);
  if (At(Keyword::kLet) || At(Keyword::kVar)) {
    mode.binding_kind = At(Keyword::kLet) ? LocalKind::kLet : LocalKind::kVar;
    Advance();
  }
  const uint32_t begin = current_offset();
  const Pattern* pattern = nullptr;
  if (!At(Keyword::kIs)) {
    const Checkpoint start = Save();
    const size_t pending_count = pending_locals_.size();
    pattern = ParseStructuralPattern(mode);
    // A pattern that binds a name is no expression.
    if (pattern == nullptr || (pending_locals_.size() == pending_count && !AtPatternEnd())) {
      Backtrack(start);
      return ConvertToPattern(*ParseExpr(mode.expr_flags));
    }
  }
  for (;; subtree.AddLevel()) {
    if (pattern == nullptr || At(Keyword::kAs)) {
      Advance();
      const TypeRepr* type = ParseType();
      Pattern* cast = NewPattern(PatternKind::kCast, begin, pattern);
      cast->type = type;
      pattern = cast;
    } else if (!token().follows_space && ConsumePrefix("?")) {
      pattern = NewPattern(PatternKind::kOptional, begin, pattern);
    } else {
      return pattern;
    }
  }
}

bool BodyParser::AtPatternEnd() const {
  if (At(TokenKind::kOperator)) return !token().follows_space && AtPrefix("?");
  return !At(TokenKind::kPeriod) && !AtOnSameLine(TokenKind::kLeftParen) &&
         !AtOnSameLine(TokenKind::kLeftBracket);
}

const Pattern* BodyParser::ParseStructuralPattern(PatternMode mode) {
  const uint32_t begin = current_offset();
  if (Consume(Keyword::kUnderscore)) return NewPattern(PatternKind::kWildcard, begin);
  if (At(TokenKind::kLeftParen)) {
    const List<PatternElement> elements = ParsePatternElements(mode);
    if (elements.size() == 1 && elements[0].label.empty()) return elements[0].pattern;
    Pattern* tuple = NewPattern(PatternKind::kTuple, begin);
    tuple->elements = elements;
    return tuple;
  }
  if (At(TokenKind::kPeriod)) return ParseEnumCasePattern(mode);
  if (!AtName() && !At(Keyword::kSelf) && !At(Keyword::kSelfType)) return nullptr;

  const char next = *(text_.data() + token().span.end);
  if (next == '.' || next == '<') return ParseEnumCasePattern(mode);
  if (!mode.binding_kind || next == '(') return nullptr;
  const Span span = token().span;
  return MakeBindingPattern(TakeText(), span, mode);
}

const Pattern* BodyParser::ParseEnumCasePattern(PatternMode mode) {
  const uint32_t begin = current_offset();
  Name name;
  const TypeRepr* type = nullptr;
  if (Consume(TokenKind::kPeriod)) {
    name = token().text;
    Expect(TokenKind::kIdentifier, "the name of a case");
  } else {
    // Only lookup can distinguish `Type.name` from `value.name`. Without a payload, the convention
    // that a value starts with a lowercase letter decides.
    const Name root = token().text;
    if (At(Keyword::kSelf) || scopes_.Find(root) != nullptr) return nullptr;
    const TypeRepr* qualified = ParseQualifiedName();
    const bool is_value = absl::ascii_islower(root[0]) && !AtOnSameLine(TokenKind::kLeftParen);
    if (failure_ || qualified->base == nullptr || is_value || qualified->name == "self") {
      return nullptr;
    }
    name = qualified->name;
    type = qualified->base;
  }
  List<PatternElement> elements;
  if (AtOnSameLine(TokenKind::kLeftParen)) elements = ParsePatternElements(mode);
  Pattern* pattern = NewPattern(PatternKind::kEnumCase, begin);
  pattern->name = name;
  pattern->type = type;
  pattern->elements = elements;
  return pattern;
}

List<PatternElement> BodyParser::ParsePatternElements(PatternMode mode) {
  const size_t mark = pattern_elements_.size();
  mode.expr_flags = kInPattern;
  Advance();
  while (!At(TokenKind::kRightParen)) {
    const Name label = AtLabel() ? TakeLabel() : Name();
    pattern_elements_.Push({label, ParseTypedPattern(mode)});
    if (!Consume(TokenKind::kComma)) break;
  }
  Expect(TokenKind::kRightParen, "',' or ')'");
  return pattern_elements_.Take(mark, arena_);
}

const Pattern* BodyParser::ConvertToPattern(const Expr& expr) {
  const NestingGuard nesting(*this);
  if (expr.Is(ExprKind::kOptionalChain) && expr.base->Is(ExprKind::kBindOptional)) {
    return ConvertToPattern(*expr.base);
  }
  Pattern* pattern = NewPattern(PatternKind::kExpr, expr.span.begin);
  pattern->span = expr.span;
  if (expr.Is(ExprKind::kBindOptional) || expr.Is(ExprKind::kCoerce)) {
    pattern->kind = expr.Is(ExprKind::kCoerce) ? PatternKind::kCast : PatternKind::kOptional;
    pattern->type = expr.type;
    if (!exceeds_nesting_limit_) pattern->base = ConvertToPattern(*expr.base);
  } else if (expr.Is(ExprKind::kBoolLiteral)) {
    pattern->kind = PatternKind::kBool;
    pattern->name = expr.text;
  } else {
    pattern->expr = &expr;
  }
  return pattern;
}

}  // namespace derivcheck
