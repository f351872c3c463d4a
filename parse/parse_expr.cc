#include <algorithm>
#include <initializer_list>

#include "base/limits.h"
#include "parse/body_parser.h"
#include "parse/characters.h"
#include "parse/implicit_results.h"
#include "parse/scan.h"

namespace derivcheck {
namespace {

// The tokens after which `a<b>` is a name with generic arguments, and not two comparisons.
bool MayFollowGenericArguments(const Token& token) {
  switch (token.kind) {
    case TokenKind::kEnd:
    case TokenKind::kRightParen:
    case TokenKind::kRightBracket:
    case TokenKind::kLeftBrace:
    case TokenKind::kRightBrace:
    case TokenKind::kPeriod:
    case TokenKind::kComma:
    case TokenKind::kSemicolon:
    case TokenKind::kColon:
      return true;
    case TokenKind::kOperator:
      return token.follows_space ? token.text == "&" : token.text[0] == '?' || token.text[0] == '!';
    case TokenKind::kLeftParen:
    case TokenKind::kLeftBracket:
      return !token.starts_line;
    default:
      return false;
  }
}

bool IsNameReference(const Expr& expr) {
  return !expr.is_compound_name && (expr.Is(ExprKind::kName) || expr.Is(ExprKind::kMember) ||
                                    expr.Is(ExprKind::kImplicitMember));
}

bool IsScalarLiteral(const Expr& expr) {
  return expr.kind >= ExprKind::kIntegerLiteral && expr.kind <= ExprKind::kRegexLiteral;
}

}  // namespace

Expr* BodyParser::NewExpr(ExprKind kind, uint32_t begin, const Expr* base) {
  Expr* expr = arena_.New<Expr>();
  expr->kind = kind;
  expr->id = body_.expr_count++;
  expr->span.begin = begin;
  expr->anchor = current_offset();
  expr->base = base;
  return expr;
}

Expr* BodyParser::FinishExpr(Expr* expr) {
  int height = expr->base != nullptr ? expr->base->height + 1 : expr->height;
  for (const Argument& argument : expr->arguments) {
    if (argument.value != nullptr) height = std::max(height, argument.value->height + 1);
  }
  CheckHeight(height);
  expr->height = static_cast<uint16_t>(std::min(height, kMaxBodyHeight));
  expr->span = MakeSpanFrom(expr->span.begin);
  return expr;
}

Expr* BodyParser::WrapExpr(ExprKind kind, const Expr* base) {
  Expr* expr = NewExpr(kind, base->span.begin, base);
  expr->anchor = base->anchor;
  return FinishExpr(expr);
}

Expr* BodyParser::ParseTokenExpr(ExprKind kind) {
  Expr* expr = NewExpr(kind, current_offset());
  expr->span = token().span;
  expr->text = TakeText();
  return expr;
}

Expr* BodyParser::FailExpr() {
  Fail("an expression");
  return FinishExpr(NewExpr(ExprKind::kError, current_offset()));
}

List<Argument> BodyParser::MakeOperands(std::initializer_list<const Expr*> operands) {
  const std::span<Argument> arguments = arena_.NewArray<Argument>(operands.size());
  std::ranges::transform(operands, arguments.begin(),
                         [](const Expr* operand) { return Argument{.value = operand}; });
  return arguments;
}

Expr* BodyParser::ParsePostfixExpr(Expr* expr, unsigned flags) {
  const bool in_key_path = (flags & kInKeyPath) != 0;
  for (bool binds_optional = false;;) {
    // A key path may have a period before any component, as in `\.[0]` and `\.?`.
    if (in_key_path && (AtPrefix(".?") || AtPrefix(".!"))) ConsumePrefix(".");
    if (Consume(TokenKind::kPeriod)) {
      if (in_key_path && At(TokenKind::kLeftBracket)) continue;
      expr = ParseMemberName(ExprKind::kMember, expr->span.begin, expr);
    } else if (AtOnSameLine(TokenKind::kLeftParen) || AtOnSameLine(TokenKind::kLeftBracket) ||
               (At(TokenKind::kLeftBrace) && !IsScalarLiteral(*expr) && AtTrailingClosure(flags))) {
      expr = ParseApplication(expr, flags);
    } else if (At(TokenKind::kOperator) && !token().follows_space &&
               (AtPrefix("?") || AtPrefix("!") || !IsRightBound())) {
      expr = ParsePostfixOperator(expr);
      binds_optional = binds_optional || expr->Is(ExprKind::kBindOptional);
    } else {
      return binds_optional ? FinishOptionalChain(expr, flags) : expr;
    }
  }
}

Expr* BodyParser::ParsePostfixOperator(Expr* operand) {
  Expr* expr = NewExpr(ExprKind::kBindOptional, operand->span.begin, operand);
  if (ConsumePrefix("!")) {
    expr->kind = ExprKind::kForceUnwrap;
  } else if (!ConsumePrefix("?")) {
    expr->kind = ExprKind::kPostfix;
    expr->base = nullptr;
    expr->arguments = MakeOperands({operand});
    expr->text = TakeText();
  }
  return FinishExpr(expr);
}

Expr* BodyParser::FinishOptionalChain(Expr* expr, unsigned flags) {
  // A final `?` that is not assigned to can only be a part of a type, as in `[Float?]()`.
  const bool ends_list_element = At(TokenKind::kRightBracket) || At(TokenKind::kRightParen) ||
                                 At(TokenKind::kComma) || At(TokenKind::kColon);
  if (expr->Is(ExprKind::kBindOptional) && ends_list_element &&
      (flags & (kInPattern | kInKeyPath)) == 0) {
    const Checkpoint end = Save();
    AdvanceTo(expr->span.begin);
    Expr* type = ParseTypeExpr();
    CountRereadBytes(expr->span.end - expr->span.begin);
    if (!failure_ && type->span == expr->span) return type;
    Restore(end);
  }
  return WrapExpr(ExprKind::kOptionalChain, expr);
}

// After the period.
Expr* BodyParser::ParseMemberName(ExprKind kind, uint32_t begin, const Expr* base) {
  if (!At(TokenKind::kIdentifier) && !At(TokenKind::kInteger)) Fail("the name of a member");
  Expr* member = NewExpr(kind, begin, base);
  member->text = TakeText();
  // As in a type, the module of `value.Module::name` is dropped.
  if (Consume(TokenKind::kColonColon)) return ParseSelectedMemberName(member);
  ParseExplicitGenericArguments(*member);
  return FinishExpr(member);
}

Expr* BodyParser::ParseSelectedMemberName(Expr* member) {
  member->anchor = current_offset();
  member->text = token().text;
  Expect(TokenKind::kIdentifier, "a name after '::'");
  ParseExplicitGenericArguments(*member);
  return FinishExpr(member);
}

void BodyParser::ParseExplicitGenericArguments(Expr& name) {
  if (token().follows_space || !token().IsOperator("<")) return;
  const Checkpoint start = Save();
  const List<TypeElement> arguments = ParseGenericArguments();
  if (failure_ || !MayFollowGenericArguments(token())) return Backtrack(start);
  name.type = NewType({.kind = TypeReprKind::kNamed,
                       .span = MakeSpanFrom(name.anchor),
                       .name = name.text,
                       .elements = arguments});
}

// A call or a subscript, at its bracket or its trailing closure.
Expr* BodyParser::ParseApplication(Expr* callee, unsigned flags) {
  const uint32_t anchor = current_offset();
  const size_t mark = expr_arguments_.size();
  const bool is_subscript = Consume(TokenKind::kLeftBracket);
  if (is_subscript) {
    ParseArgumentList(TokenKind::kRightBracket);
  } else if (Consume(TokenKind::kLeftParen)) {
    if (IsNameReference(*callee) && ParseCompoundName(*callee)) return callee;
    ParseArgumentList(TokenKind::kRightParen);
  }
  const uint8_t trailing_closure_count = ParseTrailingClosures(flags);
  Expr* expr =
      NewExpr(is_subscript ? ExprKind::kSubscript : ExprKind::kCall, callee->span.begin, callee);
  expr->anchor = anchor;
  expr->trailing_closure_count = trailing_closure_count;
  expr->arguments = expr_arguments_.Take(mark, arena_);
  return FinishExpr(expr);
}

// After the parenthesis of `name(a:_:)`. Consumes nothing if the labels have values.
bool BodyParser::ParseCompoundName(Expr& name) {
  if (!AtLabel()) return false;
  const Cursor start = cursor_;
  const size_t mark = expr_arguments_.size();
  while (AtLabel()) expr_arguments_.Push({.label = TakeLabel()});
  if (!Consume(TokenKind::kRightParen)) {
    expr_arguments_.Drop(mark);
    Rewind(start);
    return false;
  }
  name.is_compound_name = true;
  name.arguments = expr_arguments_.Take(mark, arena_);
  name.span = MakeSpanFrom(name.span.begin);
  return true;
}

// After the opening bracket. Pushes the arguments on `expr_arguments_`.
void BodyParser::ParseArgumentList(TokenKind closer) {
  while (!At(closer)) {
    // The parameter of a function type may be written `_ name: Type`.
    if (At(Keyword::kUnderscore) && Peek().Is(TokenKind::kIdentifier)) Advance();
    const Name label = AtLabel() ? TakeLabel() : Name();
    expr_arguments_.Push({label, ParseExpr()});
    if (!Consume(TokenKind::kComma)) break;
  }
  Expect(closer, closer == TokenKind::kRightParen ? "',' or ')'" : "',' or ']'");
}

Expr* BodyParser::ParsePrimaryExpr(unsigned flags) {
  switch (token().kind) {
    case TokenKind::kIdentifier:
      return token().keyword == Keyword::kNone ? ParseNameExpr() : ParseIdentifierExpr();
    case TokenKind::kInteger:
      return ParseTokenExpr(ExprKind::kIntegerLiteral);
    case TokenKind::kFloat:
      return ParseTokenExpr(ExprKind::kFloatLiteral);
    case TokenKind::kRegex:
      return ParseTokenExpr(ExprKind::kRegexLiteral);
    case TokenKind::kString:
      return ParseStringLiteral();
    case TokenKind::kLeftParen:
      return ParseParenthesizedExpr();
    case TokenKind::kLeftBracket:
      return ParseCollectionLiteral();
    case TokenKind::kLeftBrace:
      return ParseClosure();
    case TokenKind::kPound:
      return ParseMacroExpr(flags);
    case TokenKind::kAt:
      return ParseTypeExpr();
    case TokenKind::kPeriod:
      Advance();
      return ParseMemberName(ExprKind::kImplicitMember, previous_end() - 1, nullptr);
    default:
      return FailExpr();
  }
}

// At a reserved or contextual keyword.
Expr* BodyParser::ParseIdentifierExpr() {
  switch (token().keyword) {
    case Keyword::kTrue:
    case Keyword::kFalse:
      return ParseTokenExpr(ExprKind::kBoolLiteral);
    case Keyword::kNil:
      return ParseTokenExpr(ExprKind::kNilLiteral);
    case Keyword::kUnderscore:
      return ParseTokenExpr(ExprKind::kDiscard);
    case Keyword::kSuper: {
      Expr* expr = ParseTokenExpr(ExprKind::kSuper);
      expr->local = body_.self;
      return expr;
    }
    case Keyword::kSelf:
    case Keyword::kSelfType:
    case Keyword::kAnyType:
      return ParseNameExpr();
    case Keyword::kInout:
      return ParseTypeExpr();
    case Keyword::kAny:
    case Keyword::kSome:
    case Keyword::kBorrowing:
    case Keyword::kConsuming:
    case Keyword::kIsolated:
    case Keyword::kSending: {
      // `any(mask)` is a call.
      const Token next = Peek();
      const bool is_type = !next.starts_line && !next.Is(TokenKind::kLeftParen) &&
                           !next.Is(TokenKind::kLeftBracket) && AtTypePrefix();
      return is_type ? ParseTypeExpr() : ParseNameExpr();
    }
    default:
      return AtName() ? ParseNameExpr() : FailExpr();
  }
}

Expr* BodyParser::ParseNameExpr() {
  Expr* name = ParseTokenExpr(ExprKind::kName);
  if (Consume(TokenKind::kColonColon)) {
    // As in a type, `Module::name` is read as `Module.name`.
    return ParseSelectedMemberName(NewExpr(ExprKind::kMember, name->span.begin, name));
  }
  if (name->text[0] == '$' && name->text.size() > 1 && IsDigit(name->text[1])) {
    name->local = GetAnonymousParameter(*name);
    return name;
  }
  scopes_.BindUse(*name);
  if (name->local != nullptr) return name;
  ParseExplicitGenericArguments(*name);
  name->span = MakeSpanFrom(name->span.begin);
  return name;
}

Expr* BodyParser::ParseTypeExpr() {
  Expr* expr = NewExpr(ExprKind::kType, current_offset());
  expr->type = ParseType();
  return FinishExpr(expr);
}

Expr* BodyParser::ParseParenthesizedExpr() {
  const Checkpoint start = Save();
  Expr* expr = NewExpr(ExprKind::kTuple, current_offset());
  const size_t mark = expr_arguments_.size();
  Advance();
  ParseArgumentList(TokenKind::kRightParen);
  const std::span<Argument> elements = expr_arguments_.From(mark);
  if (elements.size() == 1 && elements[0].label.empty()) {
    expr->kind = ExprKind::kParen;
    expr->base = elements[0].value;
    expr_arguments_.Drop(mark);
  }
  expr->arguments = expr_arguments_.Take(mark, arena_);
  if (!AtEffectOrArrow()) return FinishExpr(expr);
  Backtrack(start);
  return ParseTypeExpr();
}

Expr* BodyParser::ParseCollectionLiteral() {
  const Checkpoint start = Save();
  Expr* expr = NewExpr(ExprKind::kArrayLiteral, current_offset());
  const size_t mark = expr_arguments_.size();
  Advance();
  if (Consume(TokenKind::kColon)) expr->kind = ExprKind::kDictionaryLiteral;
  for (bool is_first = true; !At(TokenKind::kRightBracket); is_first = false) {
    expr_arguments_.Push({.value = ParseExpr()});
    if (is_first && AtWord("of")) {
      expr_arguments_.Drop(mark);
      Backtrack(start);
      return ParseTypeExpr();
    }
    if (is_first && At(TokenKind::kColon)) expr->kind = ExprKind::kDictionaryLiteral;
    if (expr->Is(ExprKind::kDictionaryLiteral)) {
      Expect(TokenKind::kColon, "':'");
      expr_arguments_.Push({.value = ParseExpr()});
    }
    if (!Consume(TokenKind::kComma)) break;
  }
  Expect(TokenKind::kRightBracket, "',' or ']'");
  expr->arguments = expr_arguments_.Take(mark, arena_);
  return FinishExpr(expr);
}

Expr* BodyParser::ParseStringLiteral() {
  if (token().text.find('\\') == std::string_view::npos) {
    return ParseTokenExpr(ExprKind::kStringLiteral);
  }
  Expr* expr = NewExpr(ExprKind::kStringLiteral, current_offset());
  const size_t mark = expr_arguments_.size();
  const Cursor at_literal = cursor_;
  for (const Span interpolation : FindInterpolations(text_, text_.data() + current_offset())) {
    expr->kind = ExprKind::kInterpolatedString;
    cursor_.lexer = Lexer(*file_.source, {interpolation.begin + 1, interpolation.end});
    Advance();
    ParseArgumentList(TokenKind::kRightParen);
    if (failure_ || exceeds_nesting_limit_) break;
    Rewind(at_literal);
  }
  expr->arguments = expr_arguments_.Take(mark, arena_);
  expr->text = TakeText();
  return FinishExpr(expr);
}

Expr* BodyParser::ParseKeyPath() {
  Expr* key_path = NewExpr(ExprKind::kKeyPath, current_offset());
  Advance();
  Expr* root = NewExpr(ExprKind::kKeyPathRoot, current_offset());
  if (!At(TokenKind::kPeriod) && !AtPrefix(".")) root->type = ParsePrimaryType();
  key_path->base = ParsePostfixExpr(FinishExpr(root), kInKeyPath);
  return FinishExpr(key_path);
}

Expr* BodyParser::ParseMacroExpr(unsigned flags) {
  const Name name = token().text.substr(1);
  if (name == "line" || name == "column") return ParseTokenExpr(ExprKind::kIntegerLiteral);
  if (name == "file" || name == "fileID" || name == "filePath" || name == "function") {
    return ParseTokenExpr(ExprKind::kStringLiteral);
  }
  Expr* expr = ParseTokenExpr(ExprKind::kMacroExpansion);
  expr->text = name;
  if (Consume(TokenKind::kColonColon)) expr->text = TakeText();
  ParseExplicitGenericArguments(*expr);
  const size_t mark = expr_arguments_.size();
  if (AtOnSameLine(TokenKind::kLeftParen)) {
    Advance();
    ParseArgumentList(TokenKind::kRightParen);
  }
  expr->trailing_closure_count = ParseTrailingClosures(flags);
  expr->arguments = expr_arguments_.Take(mark, arena_);
  return FinishExpr(expr);
}

Expr* BodyParser::ParseStatementExpr() {
  Expr* expr = NewExpr(ExprKind::kStatement, current_offset());
  const Subtree subtree(*this);
  expr->statement = ParseStatement();
  if (!failure_ && !exceeds_nesting_limit_) AddImplicitThens(*expr->statement);
  expr->height = subtree.GetHeight();
  expr->span = MakeSpanFrom(expr->span.begin);
  return expr;
}

}  // namespace derivcheck
