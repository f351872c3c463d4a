#include "parse/parser.h"

#include <algorithm>
#include <iterator>

#include "base/limits.h"
#include "parse/characters.h"
#include "parse/indentation.h"
#include "parse/malformed_code.h"
#include "parse/undecided_code.h"

namespace derivcheck {

Parser::Parser(ParsedFile& file, Span span, const Conditions& conditions, Arena& arena)
    : file_(file),
      arena_(arena),
      conditions_(conditions),
      text_(file.source->text()),
      directives_(*file.source, conditions),
      cursor_{Lexer(*file.source, span),
              {.kind = TokenKind::kSemicolon, .span = {span.begin, span.begin}}} {
  Advance();
}

void Parser::ParseFileScope() {
  for (ParseStatements(); At(TokenKind::kRightBrace); ParseStatements()) {
    Warn(token().span, "this '}' closes nothing");
    // If it starts a line, its opening brace is probably missing from an earlier line.
    const uint32_t min_offset = error_offsets_.empty() ? 0 : error_offsets_.back();
    if (token().starts_line) {
      if (const auto header = FindIndentedBlockHeader(text_, current_offset(), min_offset))
        error_offsets_.push_back(FindLineSpan(text_, *header).end);
    }
    error_offsets_.push_back(current_offset());
    found_unpaired_brace_ = true;
    file_.has_parse_error = true;
    Advance();
  }
}

// The compiler diagnoses attribute syntax in inactive code too, and a fix must cover all platforms.
void Parser::CheckInactiveCode(Span span) {
  ParsedFile inactive{.source = file_.source};
  Parser parser(inactive, span, conditions_, inactive.arena);
  parser.fast_skip_code_offset_ = parser.fast_skip_brackets_offset_ = span.end;
  parser.warnings_ = kMaxSyntaxWarningsPerFile;
  parser.ParseFileScope();
  std::ranges::move(inactive.diagnostics, std::back_inserter(file_.diagnostics));
}

void Parser::ParseFile() {
  ParseFileScope();
  file_.decls = decls_.Take(0, arena_);

  if (const std::optional<Directives::ConditionError>& error = directives_.first_error()) {
    file_.has_parse_error = true;
    if (error->cause.empty()) DiagnoseNestingLimit(error->span);
    Warn(error->span, error->cause);
  }
  for (const UndecidedRegion& region : directives_.undecided_regions())
    RecordUndecidedCode(region, file_);
  if (first_unclosed_) {
    const bool is_comment = text_[first_unclosed_->begin] == '/';
    Warn({first_unclosed_->begin, first_unclosed_->begin + 1},
         is_comment ? "this comment is never closed" : "this literal is never closed");
  }
  if (!exceeds_nesting_limit_) RecordMalformedLines(std::move(error_offsets_), file_);
  if (unclosed_at_end_) RecordUnclosedText(*unclosed_at_end_, file_);
  for (const Span span : directives_.FindInactiveAttributes(*file_.source)) CheckInactiveCode(span);
  if (exceeds_nesting_limit_) {
    file_.has_parse_error = true;
    found_unpaired_brace_ = false;
    file_.diagnostics.push_back(Diagnose<Code::kLimitExceeded>(
        GetLocation(*exceeds_nesting_limit_), "the nesting here",
        absl::StrCat(kMaxNesting, " levels"), "the rest of this file is not checked"));
  }
}

Parser::NestingGuard::NestingGuard(Parser& parser) : parser_(parser) {
  if (++parser.depth_ > kMaxNesting) parser.DiagnoseNestingLimit(parser.token().span);
}

bool Parser::AtOpeningBracket() const {
  return At(TokenKind::kLeftParen) || At(TokenKind::kLeftBracket) || At(TokenKind::kLeftBrace);
}

bool Parser::AtClosingBracket() const {
  return At(TokenKind::kRightParen) || At(TokenKind::kRightBracket) || At(TokenKind::kRightBrace);
}

bool Parser::IsFollowedBySpace() const {
  const char* next = text_.data() + token().span.end;
  return IsSpace(*next) || *next == '/' || *next == '\0';
}

void Parser::Advance() {
  if (At(TokenKind::kEnd)) return;
  cursor_.previous_kind = token().kind;
  cursor_.previous_keyword = token().keyword;
  cursor_.previous_end = token().span.end;
  cursor_.lexer.Read(cursor_.token);
  if (token().kind >= TokenKind::kPound) HandleUncommonToken();
}

void Parser::HandleUncommonToken() {
  cursor_.token = directives_.Resolve(cursor_.lexer, token());
  if (At(TokenKind::kTooDeep)) DiagnoseNestingLimit(token().span);
  if (!At(TokenKind::kUnclosed)) return;
  if (!first_unclosed_) first_unclosed_ = token().span;
  error_offsets_.push_back(current_offset());
  if (token().span.end != text_.size()) return;
  file_.has_parse_error = true;
  unclosed_at_end_ = token().span;
}

void Parser::AdvanceTo(uint32_t offset) {
  if (At(TokenKind::kEnd)) return;
  cursor_.token.span.end = offset;
  cursor_.lexer.Seek(offset);
  Advance();
}

Name Parser::TakeText() {
  const Name text = token().text;
  Advance();
  return text;
}

Token Parser::Peek() {
  if (At(TokenKind::kEnd)) return token();
  Lexer lexer = cursor_.lexer;
  const Token next = lexer.Next();
  return next.Is(TokenKind::kPound) ? directives_.Resolve(lexer, next) : next;
}

void Parser::Rewind(const Cursor& cursor) {
  if (!exceeds_nesting_limit_) cursor_ = cursor;
}

Parser::Checkpoint Parser::Save() const {
  return {cursor_, file_.type_attributes.size(), file_.diagnostics.size()};
}

void Parser::Restore(const Checkpoint& checkpoint) {
  // A failure from before the checkpoint is kept.
  if (!checkpoint.cursor.token.Is(TokenKind::kEnd)) failure_.reset();
  Rewind(checkpoint.cursor);
  file_.type_attributes.resize(checkpoint.type_attributes);
  file_.diagnostics.resize(checkpoint.diagnostics);
}

void Parser::Expect(TokenKind kind, std::string_view expected) {
  if (!Consume(kind)) Fail(expected);
}

void Parser::Fail(std::string_view expected, std::string_view compiler_id) {
  if (failure_) return;
  failure_ = {cursor_, expected, compiler_id};
  EndInput();
}

Parser::Failure Parser::ClearFailure() {
  const Failure failure = *failure_;
  failure_.reset();
  Rewind(failure.cursor);
  return failure;
}

Span Parser::GetGapSpan() const {
  if (token().starts_line || At(TokenKind::kEnd)) return GetSpanAfterPrevious();
  return token().span;
}

void Parser::Warn(Span span, std::string_view cause) {
  if (exceeds_nesting_limit_ || warnings_ == kMaxSyntaxWarningsPerFile) return;
  ++warnings_;
  file_.diagnostics.push_back(Diagnose<Code::kSyntaxNotUnderstood>(GetLocation(span), cause));
}

void Parser::DiagnoseNestingLimit(Span span) {
  if (!exceeds_nesting_limit_)
    exceeds_nesting_limit_ = {span.begin, std::min(span.end, span.begin + 1)};
  EndInput();
}

void Parser::EndInput() { cursor_.token = {.span = {current_offset(), current_offset()}}; }

}  // namespace derivcheck
