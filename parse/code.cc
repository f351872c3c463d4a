#include <limits>

#include "base/limits.h"
#include "parse/body_skipper.h"
#include "parse/parser.h"

// Skips statements and expressions. Brackets are skipped without tokenizing if possible, and
// otherwise tokenized to find the declarations in them.
namespace derivcheck {
namespace {

bool MayAppearInType(const Token& token) {
  switch (token.kind) {
    case TokenKind::kIdentifier:
      return !IsIntroducer(token.keyword);
    case TokenKind::kOperator:
      return token.text.find_first_not_of("<>?!&~.-") == std::string_view::npos &&
             token.text != "&&";
    case TokenKind::kEnd:
    case TokenKind::kEqual:
    case TokenKind::kFloat:
    case TokenKind::kLeftBrace:
    case TokenKind::kRightBrace:
    case TokenKind::kSemicolon:
    case TokenKind::kString:
      return false;
    default:
      return true;
  }
}

bool PrecedesOperand(Keyword keyword) {
  return keyword == Keyword::kAs || keyword == Keyword::kIs || keyword == Keyword::kTry ||
         keyword == Keyword::kAwait || keyword == Keyword::kElse || keyword == Keyword::kIf ||
         keyword == Keyword::kSwitch;
}

}  // namespace

// Distinguishes a `let` declaration from a condition or a pattern, and a declaration attribute from
// a type attribute.
bool Parser::AtStatementStart() {
  const TokenKind previous = cursor_.previous_kind;
  if (At(TokenKind::kAt) && (previous == TokenKind::kColon || previous == TokenKind::kComma ||
                             previous == TokenKind::kOperator)) {
    return AtDeclarationAfterAttributes();
  }
  switch (previous) {
    case TokenKind::kLeftBrace:
    case TokenKind::kRightBrace:
    case TokenKind::kSemicolon:
    case TokenKind::kColon:
      return true;
    case TokenKind::kComma:
      return token().starts_line && !At(Keyword::kLet) && !At(Keyword::kVar);
    case TokenKind::kArrow:
      return false;
    default:
      break;
  }
  switch (cursor_.previous_keyword) {
    case Keyword::kIn:
      return true;
    case Keyword::kAs:
    case Keyword::kIs:
    case Keyword::kCase:
    case Keyword::kCatch:
    case Keyword::kFor:
    case Keyword::kGuard:
    case Keyword::kIf:
    case Keyword::kWhile:
      return false;
    default:
      return token().starts_line;
  }
}

void Parser::ParseStatements() {
  for (bool follows_declaration = false; !AtBlockEnd();) {
    follows_declaration =
        (follows_declaration || AtStatementStart()) && (At(TokenKind::kPound) || AtDeclaration());
    if (follows_declaration) {
      ParseDeclaration();
    } else {
      if (current_ == nullptr && !At(TokenKind::kSemicolon)) file_.has_top_level_code = true;
      if (current_ == nullptr && AtClosingBracket()) {
        Warn(token().span, absl::StrCat("this '", token().text, "' closes nothing"));
        error_offsets_.push_back(current_offset());
      }
      SkipCode();
    }
  }
}

bool Parser::TrySkipFast() {
  if (current_offset() < fast_skip_code_offset_) return false;
  const SkipResult skipped = SkipCodeBlock(text_, current_offset());
  if (!skipped.is_closed) {
    fast_skip_code_offset_ = skipped.end;
    return false;
  }
  // AdvanceTo records this as the kind of the previous token.
  cursor_.token.kind = At(TokenKind::kLeftBrace) ? TokenKind::kRightBrace : TokenKind::kRightParen;
  AdvanceTo(skipped.end);
  return true;
}

void Parser::SkipBrackets() {
  if (current_offset() >= fast_skip_brackets_offset_) {
    const SkipResult skipped = SkipBalancedBrackets(text_, current_offset());
    if (skipped.is_closed) return AdvanceTo(skipped.end);
    fast_skip_brackets_offset_ = skipped.end;
  }
  SkipPossiblyUnbalancedBrackets();
}

void Parser::ParseBody(Decl& decl) {
  const uint32_t begin = current_offset();
  decl.body = token().span;
  if (!TrySkipFast()) {
    const NestingGuard nesting(*this);
    const uint32_t saved_offset =
        std::exchange(fast_skip_code_offset_, std::numeric_limits<uint32_t>::max());
    Consume(TokenKind::kLeftBrace);
    ParseStatements();
    CloseBlock(begin);
    fast_skip_code_offset_ = saved_offset;
  }
  decl.body = MakeSpanFrom(begin);
}

// Skips one token, one bracketed group or one differentiable function type.
void Parser::SkipCode() {
  if (At(TokenKind::kLeftBrace)) {
    const OpenDecl block = Open(DeclKind::kBlock);
    ParseBody(block.decl);
    CloseUnlessEmpty(block);
  } else if (AtOpeningBracket()) {
    SkipGroup();
  } else if (At(TokenKind::kString)) {
    SkipStringLiteral();
  } else if (AtDifferentiationAttribute()) {
    const OpenDecl placeholder = Open(DeclKind::kVar);
    indentation_ = placeholder.outer_indentation;
    if (AtDeclarationAfterAttributes()) {
      // A declaration that does not start a statement; a line break is missing before it.
      CloseUnlessEmpty(placeholder);
      return ParseDeclaration();
    }
    placeholder.decl.type = ParseType();
    Recover(placeholder.decl);
    Close(placeholder);
  } else {
    Advance();
  }
}

void Parser::SkipGroup() {
  if (TrySkipFast()) return;
  const NestingGuard nesting(*this);
  const Span open = token().span;
  Advance();
  // In a pattern, `let` may start a line.
  const auto is_at_next_declaration = [this] {
    return AtOuterDeclaration() && cursor_.previous_kind != TokenKind::kLeftParen;
  };
  while (!AtClosingBracket() && !At(TokenKind::kEnd) && !is_at_next_declaration()) SkipCode();
  if (!Consume(TokenKind::kRightParen) && !Consume(TokenKind::kRightBracket)) {
    Warn(open, absl::StrCat("this '", file_.source->GetText(open), "' is never closed"));
    error_offsets_.push_back(open.begin);
  }
}

void Parser::SkipStringLiteral() {
  for (const Span code : FindInterpolations(text_, text_.data() + current_offset())) {
    if (exceeds_nesting_limit_ || SkipCodeBlock(text_, code.begin).is_closed) continue;
    const Cursor string_cursor = cursor_;
    cursor_.lexer = Lexer(*file_.source, code);
    Advance();
    SkipGroup();
    failure_.reset();
    Rewind(string_cursor);
  }
  Advance();
}

// Skips an initial value, a default value or a raw value.
Span Parser::SkipExpression() {
  const uint32_t begin = current_offset();
  bool needs_operand = true;
  bool in_condition = false;  // Between `if` and its brace, where commas and `let` are allowed.
  uint32_t generics_end = 0;
  while (!AtClosingBracket() && !At(TokenKind::kSemicolon) && !At(TokenKind::kEnd)) {
    const bool is_member = cursor_.previous_kind == TokenKind::kPeriod && !token().follows_space;
    const bool is_enclosed = in_condition || current_offset() < generics_end;
    if (is_enclosed ? !At(Keyword::kLet) && AtOuterDeclaration()
                    : !is_member && !ContinuesExpression(needs_operand)) {
      break;
    }
    if (AtGenericArguments()) generics_end = angles_.end;
    if (At(Keyword::kIf) && !is_member) in_condition = true;
    if (At(TokenKind::kLeftBrace)) in_condition = false;

    if (At(TokenKind::kOperator)) {
      // A postfix operator is adjacent to its operand. `try?` and `as!` still need one.
      needs_operand = needs_operand || token().follows_space || !IsFollowedBySpace();
    } else {
      needs_operand = At(TokenKind::kColon) || At(TokenKind::kArrow) || At(TokenKind::kEqual) ||
                      (!is_member && PrecedesOperand(token().keyword));
    }
    SkipCode();
  }
  if (previous_end() <= begin) Fail("an expression");
  return MakeSpanFrom(begin);
}

bool Parser::ContinuesExpression(bool needs_operand) {
  if (At(TokenKind::kComma) || At(Keyword::kWhere) || IsIntroducer(token().keyword)) return false;
  if (At(TokenKind::kLeftBrace)) return needs_operand || !AtObservers();
  if (!token().starts_line) return needs_operand || !AtDeclarationAfterAttributes();
  if (needs_operand) return !AtDeclarationAfterAttributes();
  if (At(TokenKind::kOperator)) return IsFollowedBySpace();
  return At(TokenKind::kPeriod) || At(TokenKind::kColon) || At(TokenKind::kArrow) ||
         At(Keyword::kAs) || At(Keyword::kIs) || At(Keyword::kElse) ||
         (cursor_.previous_kind == TokenKind::kRightBrace && AtLabelledClosure());
}

bool Parser::AtLabelledClosure() {
  if (!At(TokenKind::kIdentifier) || At(Keyword::kDefault)) return false;
  Lexer lexer = cursor_.lexer;
  return lexer.Next().Is(TokenKind::kColon) && lexer.Next().Is(TokenKind::kLeftBrace);
}

// Distinguishes generic arguments in an expression from the operator `<`. If it returns true, they
// end at `angles_.end`.
bool Parser::AtGenericArguments() {
  if (!AtPrefix("<") || token().follows_space) return false;
  if (angles_.Contains(current_offset())) return angles_are_generic_;
  angles_ = token().span;
  angles_are_generic_ = false;
  Lexer lexer = cursor_.lexer;
  int64_t angle_depth = 0;
  int64_t bracket_depth = 0;
  for (Token next = token();; next = lexer.Next()) {
    if (next.Is(TokenKind::kLeftParen) || next.Is(TokenKind::kLeftBracket)) ++bracket_depth;
    if (next.Is(TokenKind::kRightParen) || next.Is(TokenKind::kRightBracket)) --bracket_depth;
    if (bracket_depth < 0 || !MayAppearInType(next)) return false;
    angles_.end = next.span.end;
    if (!next.Is(TokenKind::kOperator)) continue;
    for (uint32_t at = next.span.begin; at < next.span.end; ++at) {
      if (text_[at] == '<') ++angle_depth;
      if (text_[at] != '>' || --angle_depth > 0) continue;
      angles_.end = at + 1;
      return angles_are_generic_ = true;
    }
  }
}

}  // namespace derivcheck
