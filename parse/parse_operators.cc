#include <string_view>

#include "absl/strings/str_cat.h"
#include "parse/body_parser.h"
#include "parse/characters.h"

namespace derivcheck {

// An operator-precedence parser with an explicit stack, so a long chain needs no recursion.
const Expr* BodyParser::ParseExpr(unsigned flags) {
  const NestingGuard nesting(*this);
  const size_t mark = pending_operators_.size();
  const Expr* operand = ParseUnaryExpr(flags);
  while (const PrecedenceGroup* group = FindInfixPrecedence(flags)) {
    operand = FoldOperators(mark, operand, group);
    if (At(TokenKind::kIdentifier)) {
      operand = ParseCast(operand);
      continue;
    }
    PendingOperator pending{.group = group, .offset = current_offset(), .left = operand};
    if (At(TokenKind::kEqual)) pending.kind = ExprKind::kAssign;
    pending.spelling = TakeText();
    if (pending.spelling == "?") {
      pending.kind = ExprKind::kTernary;
      pending.middle = ParseExpr();
      Expect(TokenKind::kColon, "':'");
    }
    pending_operators_.Push(pending);
    operand = ParseUnaryExpr(flags);
  }
  return FoldOperators(mark, operand, nullptr);
}

// Whether the current operator touches an operand on its right.
bool BodyParser::IsRightBound() const {
  const char* next = text_.data() + token().span.end;
  switch (*next) {
    case ')':
    case ']':
    case '}':
    case ',':
    case ';':
    case ':':
    case '\0':
      return false;
    case '.':
      return token().follows_space;
    case '/':
      return next[1] != '/' && next[1] != '*';
    case '\xC2':
      return next[1] != '\xA0';
    default:
      return !IsSpace(*next);
  }
}

// Returns null unless the current token continues the expression as an infix operator or a cast.
const PrecedenceGroup* BodyParser::FindInfixPrecedence(unsigned flags) const {
  if (At(TokenKind::kOperator)) {
    if (token().text == "?") return &OperatorTable::GetTernaryPrecedence();
    const bool is_prefix = token().follows_space && IsRightBound();
    return is_prefix ? nullptr : &context_.operators.GetInfixPrecedence(token().text);
  }
  if (At(TokenKind::kEqual) && (flags & kInPattern) == 0) {
    return &OperatorTable::GetAssignmentPrecedence();
  }
  return At(Keyword::kAs) || At(Keyword::kIs) ? &OperatorTable::GetCastingPrecedence() : nullptr;
}

const Expr* BodyParser::FoldOperators(size_t mark, const Expr* right, const PrecedenceGroup* next) {
  while (pending_operators_.size() > mark) {
    const size_t top = pending_operators_.size() - 1;
    const PendingOperator& pending = pending_operators_.From(top)[0];
    if (next != nullptr) {
      const Associativity order = context_.operators.GetAssociativity(*pending.group, *next);
      if (order == Associativity::kRight) break;
      if (order == Associativity::kNone) {
        RejectBody(token().span, absl::StrCat("the relative precedence of '", pending.spelling,
                                              "' and '", token().text, "' is unknown"));
      }
    }
    right = ApplyOperator(pending, right);
    pending_operators_.Drop(top);
  }
  return right;
}

const Expr* BodyParser::ApplyOperator(const PendingOperator& pending, const Expr* right) {
  const bool extends_chain =
      pending.group->is_assignment && pending.left->Is(ExprKind::kOptionalChain);
  const Expr* left = extends_chain ? pending.left->base : pending.left;
  Expr* expr = NewExpr(pending.kind, left->span.begin);
  expr->anchor = pending.offset;
  expr->text = pending.spelling;
  if (pending.middle != nullptr) {
    expr->base = left;
    left = pending.middle;
  }
  expr->arguments = MakeOperands({left, right});
  FinishExpr(expr);
  return extends_chain ? WrapExpr(ExprKind::kOptionalChain, expr) : expr;
}

const Expr* BodyParser::ParseCast(const Expr* operand) {
  const ExprKind kind = At(Keyword::kIs) ? ExprKind::kTypeTest : ExprKind::kCoerce;
  Expr* cast = NewExpr(kind, operand->span.begin, operand);
  Advance();
  if (kind == ExprKind::kCoerce && !token().follows_space) {
    if (ConsumePrefix("?")) {
      cast->kind = ExprKind::kConditionalCast;
    } else if (ConsumePrefix("!")) {
      cast->kind = ExprKind::kForcedCast;
    }
  }
  cast->type = ParseType();
  return FinishExpr(cast);
}

const Expr* BodyParser::ParseUnaryExpr(unsigned flags) {
  if (At(TokenKind::kOperator)) return ParsePrefixOperator(flags);
  if (At(TokenKind::kIdentifier)) {
    if (const std::optional<ExprKind> kind = ClassifyPrefixKeyword()) {
      return ParseKeywordPrefixExpr(*kind, flags);
    }
    if (At(Keyword::kIf) || At(Keyword::kSwitch)) return ParseStatementExpr();
  }
  if (At(TokenKind::kBackslash)) return ParseKeyPath();
  return ParsePostfixExpr(ParsePrimaryExpr(flags), flags);
}

const Expr* BodyParser::ParsePrefixOperator(unsigned flags) {
  const NestingGuard nesting(*this);
  Expr* expr = NewExpr(ExprKind::kPrefix, current_offset());
  expr->text = TakeText();
  if (At(TokenKind::kComma) || At(TokenKind::kRightParen) || At(TokenKind::kRightBracket)) {
    expr->kind = ExprKind::kName;
    return FinishExpr(expr);
  }
  if (token().follows_space) Fail("an operand directly after the prefix operator");
  const Expr* operand = ParseUnaryExpr(flags);
  const bool is_number =
      operand->Is(ExprKind::kIntegerLiteral) || operand->Is(ExprKind::kFloatLiteral);
  if (expr->text == "-" && is_number && IsDigit(operand->text[0])) {
    expr->kind = operand->kind;
    expr->text = file_.source->GetText({expr->span.begin, operand->span.end});
  } else if (expr->text == "&") {
    expr->kind = ExprKind::kInOut;
    expr->base = operand;
  } else {
    expr->arguments = MakeOperands({operand});
  }
  return FinishExpr(expr);
}

// All but `try` and `repeat` are also valid names, so the next token decides.
std::optional<ExprKind> BodyParser::ClassifyPrefixKeyword() {
  const auto precedes_name = [this] {
    const Token next = Peek();
    return next.Is(TokenKind::kIdentifier) && !next.starts_line &&
           (!IsReserved(next.keyword) || next.Is(Keyword::kSelf));
  };
  const auto precedes_operand = [this](bool needs_space) {
    const Token next = Peek();
    if (next.starts_line || (needs_space && !next.follows_space)) return false;
    switch (next.kind) {
      case TokenKind::kIdentifier:
        return !next.Is(Keyword::kAs) && !next.Is(Keyword::kIs) && !next.Is(Keyword::kIn) &&
               !next.Is(Keyword::kElse) && !next.Is(Keyword::kWhere);
      case TokenKind::kOperator:
      case TokenKind::kPeriod:
        return next.follows_space && !IsSpace(*(text_.data() + next.span.end));
      case TokenKind::kLeftParen:
      case TokenKind::kLeftBracket:
      case TokenKind::kInteger:
      case TokenKind::kFloat:
      case TokenKind::kString:
      case TokenKind::kPound:
      case TokenKind::kBackslash:
        return true;
      default:
        return false;
    }
  };
  switch (token().keyword) {
    case Keyword::kTry:
      return ExprKind::kTry;
    case Keyword::kRepeat:
      return ExprKind::kPackExpansion;
    case Keyword::kAwait:
      if (IsFollowedBySpace() || precedes_operand(/*needs_space=*/false)) return ExprKind::kAwait;
      break;
    case Keyword::kEach:
      if (precedes_name()) return ExprKind::kPackElement;
      break;
    case Keyword::kConsume:
    case Keyword::kCopy:
    case Keyword::kDiscard:
      if (precedes_name()) return ExprKind::kOwnership;
      break;
    case Keyword::kUnsafe:
      if (precedes_operand(/*needs_space=*/true)) return ExprKind::kOwnership;
      break;
    default:
      break;
  }
  return std::nullopt;
}

const Expr* BodyParser::ParseKeywordPrefixExpr(ExprKind kind, unsigned flags) {
  const NestingGuard nesting(*this);
  const bool covers_operators =
      kind == ExprKind::kOwnership ? At(Keyword::kUnsafe) : kind != ExprKind::kPackElement;
  Expr* expr = NewExpr(kind, current_offset());
  expr->text = TakeText();
  if (kind == ExprKind::kTry && !token().follows_space) {
    if (ConsumePrefix("?")) {
      expr->kind = ExprKind::kOptionalTry;
    } else if (ConsumePrefix("!")) {
      expr->kind = ExprKind::kForceTry;
    }
  }
  Effects& effects = function_->implied_effects;
  const Throws throws_before = effects.throws;
  expr->base = covers_operators ? ParseExpr(flags) : ParseUnaryExpr(flags);
  if (kind == ExprKind::kTry) {
    effects.throws = expr->Is(ExprKind::kTry) ? Throws::kThrows : throws_before;
  }
  if (kind == ExprKind::kAwait) effects.is_async = true;
  return FinishExpr(expr);
}

}  // namespace derivcheck
