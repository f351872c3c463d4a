#include <algorithm>
#include <limits>

#include "base/limits.h"
#include "parse/indentation.h"
#include "parse/parser.h"

namespace derivcheck {

void Parser::PairBracesByIndentation() {
  const Cursor start = cursor_;
  for (; !At(TokenKind::kEnd); Advance()) {
    if (At(TokenKind::kLeftBrace)) ++unclosed_braces_;
    if (At(TokenKind::kRightBrace)) --unclosed_braces_;
  }
  exceeds_nesting_limit_.reset();
  Rewind(start);
  fast_skip_code_offset_ = std::numeric_limits<uint32_t>::max();
}

uint32_t Parser::GetIndentation() const { return MeasureIndentation(text_, current_offset()); }

bool Parser::AtDeclarationAfterAttributes() {
  if (!AtDeclaration()) return false;
  const Cursor start = cursor_;
  SkipAttributesAndModifiers();
  // Any keyword may be an argument label.
  const bool is_declaration = AtIntroducer() && !Peek().Is(TokenKind::kColon);
  Rewind(start);
  return is_declaration;
}

bool Parser::AtOuterDeclarationSlow() {
  return GetIndentation() <= indentation_ && AtDeclarationAfterAttributes();
}

// As in `extension Arr}ay {`, in a file that has too many closing braces.
bool Parser::AtUnpairedBraceInHeader() {
  if (unclosed_braces_ >= 0) return false;
  const Token next = Peek();
  return !next.starts_line && !next.Is(TokenKind::kRightBrace) && !next.Is(TokenKind::kEnd);
}

void Parser::FinishHeader(Decl& decl) {
  const bool ends_here = token().starts_line || At(TokenKind::kLeftBrace) ||
                         (At(TokenKind::kRightBrace) && !AtUnpairedBraceInHeader()) ||
                         At(TokenKind::kSemicolon) || At(TokenKind::kEnd) || AtDeclaration();
  if (!ends_here) Fail("the end of the declaration");
  if (decl.header_end == 0) decl.header_end = previous_end();
  Recover(decl);
}

void Parser::Recover(Decl& decl) {
  if (exceeds_nesting_limit_) decl.flags.Add(DeclFlag::kHasParseError);
  if (!failure_) return;
  const Failure failure = ClearFailure();
  if (!At(TokenKind::kUnclosed)) Warn(GetGapSpan(), absl::StrCat("expected ", failure.expected));
  decl.flags.Add(DeclFlag::kHasParseError);
  // The gap before a declaration's first token belongs to the previous line.
  error_offsets_.push_back(std::max(GetGapSpan().begin, decl.span.begin + 1));

  const uint32_t begin = current_offset();
  bool may_hide_declaration = false;
  while (!At(TokenKind::kEnd) && !At(TokenKind::kLeftBrace) && !At(TokenKind::kSemicolon)) {
    if (At(TokenKind::kRightBrace)) {
      // As in `var x: T get }`, the brace may belong to this line.
      if (unclosed_braces_ >= 0 || token().starts_line) break;
      ++unclosed_braces_;
    }
    if (token().starts_line && current_offset() != decl.span.begin) {
      // In code, a line that is not indented further begins the next statement.
      const bool is_statement = !decl.IsMember() && GetIndentation() <= indentation_ && AtName();
      if (is_statement || AtDeclarationAfterAttributes()) break;
    }
    may_hide_declaration =
        may_hide_declaration || IsIntroducer(token().keyword) || At(TokenKind::kUnclosed);
    Advance();
  }
  // Lookup cannot find a declaration without its name. Attributes without a declaration hide
  // nothing.
  const bool is_empty = decl.Is(DeclKind::kOther) && current_offset() == begin;
  if (may_hide_declaration || (decl.name.empty() && !is_empty)) MarkMemberParseError(decl.parent);
}

void Parser::MarkMemberParseError(const Decl* scope) {
  if (scope == nullptr) {
    file_.has_parse_error = true;
  } else {
    // The scope is still under construction, so it may be modified.
    const_cast<Decl*>(scope)->flags.Add(DeclFlag::kHasMemberParseError);
  }
}

void Parser::SkipPossiblyUnbalancedBrackets() {
  const TokenKind open = token().kind;
  const auto at_declaration = [this] {
    if (At(Keyword::kFunc) && cursor_.previous_kind != TokenKind::kPeriod) {
      return !Peek().Is(TokenKind::kColon);
    }
    const bool is_original_name = cursor_.previous_kind == TokenKind::kColon &&
                                  (At(Keyword::kInit) || At(Keyword::kSubscript));
    if (!token().starts_line || is_original_name) return false;
    if (IsContextualModifier(token().keyword)) return Peek().keyword != Keyword::kNone;
    return At(TokenKind::kAt) || IsIntroducer(token().keyword) ||
           IsReservedModifier(token().keyword);
  };
  int depth = 0;
  do {
    if (AtOpeningBracket() && ++depth > kMaxNesting) return DiagnoseNestingLimit(token().span);
    if (At(TokenKind::kRightBrace) && depth == 1 && open != TokenKind::kLeftBrace) return;
    if (AtClosingBracket()) --depth;
    Advance();
  } while (depth > 0 && !At(TokenKind::kEnd) && !at_declaration());
}

bool Parser::AtBody(const Decl& decl) {
  if (At(TokenKind::kLeftBrace)) return true;
  if (unclosed_braces_ >= 0 || At(TokenKind::kEnd) || !token().starts_line ||
      GetIndentation() <= indentation_) {
    return false;
  }
  if (!decl.Has(DeclFlag::kHasParseError)) Warn(GetGapSpan(), "expected '{'");
  error_offsets_.push_back(previous_end());
  ++unclosed_braces_;
  return true;
}

// Whether the indentation shows that the current declaration continues past this `}`.
bool Parser::AtUnpairedBraceInBlock() {
  if (!At(TokenKind::kRightBrace) || current_ == nullptr || current_->Is(DeclKind::kBlock))
    return false;
  if (token().starts_line) return GetIndentation() > indentation_;
  Lexer lexer = cursor_.lexer;
  Token next = lexer.Next();
  // The bound keeps a long line of braces linear.
  for (int i = 0; i < kMaxNesting && !next.starts_line && !next.Is(TokenKind::kEnd); ++i)
    next = lexer.Next();
  return next.starts_line && MeasureIndentation(text_, next.span.begin) > indentation_;
}

bool Parser::AtBlockEnd() {
  while (unclosed_braces_ < 0 && AtUnpairedBraceInBlock()) {
    Warn(token().span, "this '}' closes nothing");
    if (!token().starts_line) error_offsets_.push_back(current_offset());
    MarkMemberParseError(current_);
    ++unclosed_braces_;
    Advance();
  }
  if (At(TokenKind::kRightBrace) || At(TokenKind::kEnd)) return true;
  return unclosed_braces_ > 0 && current_ != nullptr && AtOuterDeclaration();
}

void Parser::CloseBlock(uint32_t open) {
  const bool closes_outer_block =
      unclosed_braces_ > 0 && token().starts_line && GetIndentation() < indentation_;
  if (!closes_outer_block && Consume(TokenKind::kRightBrace)) return;
  Warn({open, open + 1}, "this '{' is never closed");
  // A brace in the middle of a line may have split a header.
  const Token first = Lexer(*file_.source, {open + 1, static_cast<uint32_t>(text_.size())}).Next();
  if (!first.starts_line) error_offsets_.push_back(open);
  found_unpaired_brace_ = true;
  if (unclosed_braces_ > 0) --unclosed_braces_;
  MarkMemberParseError(current_);
  if (At(TokenKind::kEnd)) file_.has_parse_error = true;
}

}  // namespace derivcheck
