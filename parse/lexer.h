#ifndef DERIVCHECK_PARSE_LEXER_H_
#define DERIVCHECK_PARSE_LEXER_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/source_file.h"
#include "parse/keyword.h"
#include "parse/scan.h"

namespace derivcheck {

enum class TokenKind : uint8_t {
  kEnd,
  kIdentifier,  // Also a keyword, `_`, `$0` or a name in backticks.
  kInteger,
  kFloat,
  kString,    // The whole literal, interpolations included.
  kRegex,     // The whole literal.
  kOperator,  // Also `?`, `!`, `&`, `...` and runs of angle brackets.
  kAt,
  kLeftParen,
  kRightParen,
  kLeftBracket,
  kRightBracket,
  kLeftBrace,
  kRightBrace,
  kComma,
  kColon,
  kColonColon,
  kSemicolon,
  kPeriod,
  kEqual,
  kArrow,
  kBackslash,
  kUnknown,   // An invalid character.
  kPound,     // `#name`
  kUnclosed,  // An unterminated literal or comment.
  kTooDeep,   // A string whose interpolations nest past the limit, and the rest of the file.
};

struct Token {
  TokenKind kind = TokenKind::kEnd;
  Keyword keyword = Keyword::kNone;  // Of an identifier without backticks.
  bool starts_line = false;          // Only white space and comments precede it on its line.
  bool follows_space = false;        // White space or a comment comes right before it.
  Span span;
  std::string_view text;  // Excludes the backticks of an identifier.

  bool Is(TokenKind other) const { return kind == other; }
  bool Is(Keyword other) const { return keyword == other; }
  bool IsOperator(std::string_view spelling) const {
    return kind == TokenKind::kOperator && text == spelling;
  }
};

// Produces the tokens that begin inside a span, without comments. It does not evaluate `#if`.
// It is cheap to copy for lookahead.
class Lexer {
 public:
  Lexer(const SourceFile& source, Span span);

  // Returns kEnd at the end of the span, and on every later call.
  Token Next() {
    Token token;
    Read(token);
    return token;
  }
  // Like Next, but in place: copying a token that was just written causes a store-forwarding stall.
  void Read(Token& token);

  // Just past the last token.
  uint32_t offset() const { return static_cast<uint32_t>(at_ - text_.data()); }

  // Continues at `offset`, which must not be inside a comment or literal.
  void Seek(uint32_t offset) { at_ = text_.data() + offset; }

 private:
  void SkipTrivia(Token& token);
  TokenKind Scan();
  TokenKind ScanNumber();
  TokenKind ScanOperator();
  TokenKind ScanPound();
  TokenKind Accept(ScanResult literal, TokenKind kind);

  std::string_view text_;
  const char* line_start_ = nullptr;  // The start of the span, if that starts a line.
  const char* at_;
  const char* end_;
};

// Every token of a span, without the kEnd.
std::vector<Token> Lex(const SourceFile& source, Span span);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_LEXER_H_
