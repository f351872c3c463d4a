#include <charconv>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/limits.h"
#include "parse/body_parser.h"
#include "parse/implicit_results.h"

namespace derivcheck {

bool BodyParser::AtObserverBlock() {
  const Token next = Peek();
  return next.Is(TokenKind::kIdentifier) && (next.text == "willSet" || next.text == "didSet");
}

bool BodyParser::AtTrailingClosure(unsigned flags) {
  if (!At(TokenKind::kLeftBrace) || (flags & kInKeyPath) != 0) return false;
  if ((flags & kBeforeBlock) == 0) return !AtObserverBlock();

  // In a condition, the compiler accepts a closure that starts on the line of its brace, provided
  // that the condition continues after it.
  if (Peek().starts_line) return false;
  const Checkpoint start = Save();
  SkipBrackets();
  const bool continues_on_line =
      !token().starts_line &&
      (At(TokenKind::kPeriod) || At(TokenKind::kOperator) || At(TokenKind::kLeftParen) ||
       At(TokenKind::kLeftBracket) || At(Keyword::kAs) || At(Keyword::kIs));
  const bool is_closure = continues_on_line || At(TokenKind::kLeftBrace) || At(TokenKind::kComma) ||
                          At(Keyword::kWhere);
  Restore(start);
  return is_closure;
}

uint8_t BodyParser::ParseTrailingClosures(unsigned flags) {
  if (!AtTrailingClosure(flags)) return 0;
  expr_arguments_.Push({.value = ParseTrailingClosure()});
  uint8_t count = 1;
  for (; count < std::numeric_limits<uint8_t>::max() && AtLabel() && AtLabelledClosure(); ++count) {
    const Name label = TakeLabel();
    expr_arguments_.Push({label, ParseTrailingClosure()});
  }
  return count;
}

Expr* BodyParser::ParseTrailingClosure() {
  if (!context_.skips_trailing_closures) return ParseClosure();
  Expr* expr = NewExpr(ExprKind::kClosure, current_offset());
  expr->closure =
      arena_.New(Closure{.parent = function_->closure, .body = NewStmt(StmtKind::kBlock)});
  SkipBrackets();
  return FinishExpr(expr);
}

Expr* BodyParser::ParseClosure() {
  Expr* expr = NewExpr(ExprKind::kClosure, current_offset());
  Closure& closure = *arena_.New(Closure{.parent = function_->closure});
  expr->closure = &closure;
  const Subtree subtree(*this);
  const LocalScopes::Scope scope(scopes_);
  FunctionState state{.closure = &closure, .first_jump_target = jump_targets_.size()};
  FunctionState* outer = std::exchange(function_, &state);

  Expect(TokenKind::kLeftBrace, "'{'");
  if (AtClosureSignature()) ParseClosureSignature(closure, *outer);
  Stmt* block = ParseStatementList();
  Expect(TokenKind::kRightBrace, "'}'");
  function_ = outer;

  block->span = expr->span = MakeSpanFrom(expr->span.begin);
  if (!failure_ && !exceeds_nesting_limit_) AddImplicitReturns(*block);
  closure.body = block;
  if (!closure.has_parameter_clause) closure.parameters = arena_.Copy(state.anonymous_parameters);
  closure.effects.is_async = closure.effects.is_async || state.implied_effects.is_async;
  if (closure.effects.throws == Throws::kNo) closure.effects.throws = state.implied_effects.throws;
  expr->height = subtree.GetHeight();
  return expr;
}

// After the brace. Looks ahead for the `in` that ends a signature.
bool BodyParser::AtClosureSignature() {
  const auto at_parameter_name = [this] { return AtName() || At(Keyword::kUnderscore); };
  if (!at_parameter_name() && !At(TokenKind::kAt) && !At(TokenKind::kLeftBracket) &&
      !At(TokenKind::kLeftParen)) {
    return false;
  }
  const Checkpoint start = Save();
  SkipClosureAttributes();
  if (At(TokenKind::kLeftBracket)) SkipBrackets();
  if (At(TokenKind::kLeftParen)) {
    SkipBrackets();
  } else {
    while (at_parameter_name()) {
      Advance();
      if (!Consume(TokenKind::kComma)) break;
    }
  }
  const bool is_signature = At(Keyword::kIn) || AtEffectOrArrow();
  Restore(start);
  return is_signature;
}

bool BodyParser::SkipClosureAttributes() {
  bool is_differentiable = false;
  while (Consume(TokenKind::kAt)) {
    is_differentiable = is_differentiable || AtWord("differentiable");
    ParseQualifiedName();
    if (At(TokenKind::kLeftParen) && !token().follows_space) SkipBrackets();
  }
  return is_differentiable;
}

void BodyParser::ParseClosureSignature(Closure& closure, FunctionState& outer) {
  closure.is_differentiable = SkipClosureAttributes();
  if (At(TokenKind::kLeftBracket)) ParseCaptureList(closure, outer);

  const size_t mark = closure_parameters_.size();
  const bool is_parenthesized = Consume(TokenKind::kLeftParen);
  closure.has_parameter_clause = is_parenthesized || AtName() || At(Keyword::kUnderscore);
  while (closure.has_parameter_clause && !At(TokenKind::kRightParen)) {
    closure_parameters_.Push(ParseClosureParameter(is_parenthesized));
    if (!Consume(TokenKind::kComma)) break;
  }
  if (is_parenthesized) Expect(TokenKind::kRightParen, "',' or ')'");
  closure.parameters = closure_parameters_.Take(mark, arena_);

  const TypeRepr* thrown = nullptr;
  ParseEffects(closure.effects, thrown);
  if (Consume(TokenKind::kArrow)) closure.result = ParseType();
  if (!Consume(Keyword::kIn)) Fail("'in'");
}

void BodyParser::ParseCaptureList(Closure& closure, FunctionState& outer) {
  const size_t mark = captures_.size();
  const size_t first_local = pending_locals_.size();
  Advance();
  while (!At(TokenKind::kRightBracket)) {
    Capture capture;
    if (At(Keyword::kWeak) || At(Keyword::kUnowned)) {
      const Token next = Peek();
      if (next.Is(TokenKind::kIdentifier) || next.Is(TokenKind::kLeftParen)) {
        capture.is_weak = At(Keyword::kWeak);
        Advance();
        if (At(TokenKind::kLeftParen)) SkipBrackets();
      }
    }
    if (!At(TokenKind::kIdentifier)) Fail("the name of a captured value");
    Local* local = NewLocal(LocalKind::kLet, token().text, token().span);
    if (Peek().Is(TokenKind::kEqual)) {
      Advance();
      Advance();
    }
    FunctionState* inner = std::exchange(function_, &outer);
    capture.value = ParseExpr();
    function_ = inner;
    capture.local = local;
    captures_.Push(capture);
    pending_locals_.Push(local);
    if (!Consume(TokenKind::kComma)) break;
  }
  Expect(TokenKind::kRightBracket, "',' or ']'");
  closure.captures = captures_.Take(mark, arena_);
  DeclarePendingLocals(first_local);
}

ClosureParameter BodyParser::ParseClosureParameter(bool is_parenthesized) {
  if (is_parenthesized) {
    if (At(TokenKind::kAt))
      RejectBody(token().span, "an attribute on a closure parameter is not supported");
    if (At(TokenKind::kIdentifier) && Peek().Is(TokenKind::kIdentifier)) Advance();
  }
  const Name name = At(Keyword::kUnderscore) ? Name() : token().text;
  Local* local = NewLocal(LocalKind::kParameter, name, token().span);
  Expect(TokenKind::kIdentifier, "the name of a parameter");
  scopes_.Declare(*local);
  const bool has_type = is_parenthesized && Consume(TokenKind::kColon);
  return {local, has_type ? ParseParameterType() : nullptr};
}

const Local* BodyParser::GetAnonymousParameter(const Expr& name) {
  const Closure* closure = function_->closure;
  if (closure == nullptr || closure->has_parameter_clause) {
    RejectBody(name.span, absl::StrCat("'", name.text, "' is not the name of a parameter here"));
    return nullptr;
  }
  size_t index = kMaxAnonymousParameters;
  std::from_chars(name.text.data() + 1, name.text.data() + name.text.size(), index);
  if (index >= kMaxAnonymousParameters) {
    RejectBody(name.span, absl::StrCat("'", name.text, "' exceeds the limit of ",
                                       kMaxAnonymousParameters, " anonymous parameters"));
    return nullptr;
  }
  auto& parameters = function_->anonymous_parameters;
  while (parameters.size() <= index) {
    const Name spelling = parameters.size() == index
                              ? name.text
                              : arena_.CopyText(absl::StrCat("$", parameters.size()));
    parameters.push_back({NewLocal(LocalKind::kParameter, spelling, name.span)});
  }
  return parameters[index].local;
}

}  // namespace derivcheck
