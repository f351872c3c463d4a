#include "parse/lexer.h"

#include <algorithm>

#include "parse/byte_search.h"
#include "parse/characters.h"

namespace derivcheck {
namespace {

const char* SkipAsciiWord(const char* at) {
  return FindFirst(at, [](auto byte) { return IsAsciiWordByte(byte(0)) == 0; });
}

inline const char* SkipWord(const char* at) {
  for (;;) {
    at = SkipAsciiWord(at);
    if (ClassifyByte(*at) != CharClass::kNonAscii) return at;
    const Scalar scalar = DecodeSourceScalar(at);
    if (ClassifyCodePoint(scalar.value) != CharClass::kLetter) return at;
    at += scalar.size;
  }
}

}  // namespace

Lexer::Lexer(const SourceFile& source, Span span)
    : text_(source.text()),
      at_(text_.data() + std::clamp<size_t>(span.begin, source.start(), text_.size())),
      end_(text_.data() + std::min<size_t>(span.end, text_.size())) {
  const char* first = text_.data() + source.start();
  if (at_ == first && at_[0] == '#' && at_[1] == '!') at_ = FindLineEnd(text_, at_);
  const char* before = at_;
  while (before != first && IsBlank(before[-1])) --before;
  if (before == first || IsLineEnd(before[-1])) line_start_ = at_;
}

void Lexer::Read(Token& token) {
  SkipTrivia(token);
  const char* begin = std::min(at_, end_);
  token.keyword = Keyword::kNone;
  if (begin == end_) {
    at_ = end_;
    token.kind = TokenKind::kEnd;
    token.text = {};
  } else if (ClassifyByte(*begin) == CharClass::kLetter) {
    at_ = SkipWord(begin);
    token.kind = TokenKind::kIdentifier;
    token.text = {begin, at_};
    token.keyword = FindKeyword({begin, at_});
  } else {
    token.kind = Scan();
    token.text = {begin, at_};
    if (*begin == '`' && token.Is(TokenKind::kIdentifier)) token.text = {begin + 1, at_ - 1};
  }
  token.span = {static_cast<uint32_t>(begin - text_.data()), offset()};
}

inline void Lexer::SkipTrivia(Token& token) {
  const char* at = at_;
  bool starts_line = at == line_start_;
  for (;;) {
    at += *at == ' ' ? 1 : 0;
    if (static_cast<signed char>(*at) > ' ' && *at != '/') break;
    if (IsLineEnd(*at)) {
      starts_line = true;
      at = FindFirst(at + 1, [](auto byte) { return IsAnyOf<' ', '\n'>(byte(0)) == 0; });
    } else if (*at == '/') {
      const ScanResult comment = ScanComment(text_, at);
      if (comment.status != ScanResult::Status::kClosed) break;
      if (at[1] == '*') starts_line = starts_line || std::any_of(at, comment.end, IsLineEnd);
      at = comment.end;
    } else if (IsBlank(*at) || (*at == '\0' && at < end_)) {
      ++at;
    } else if (at[0] == '\xC2' && at[1] == '\xA0') {
      at += 2;
    } else {
      break;
    }
  }
  token.starts_line = starts_line;
  token.follows_space = at != at_;
  at_ = at;
}

inline TokenKind Lexer::Scan() {
  const auto take = [this](TokenKind kind, int size = 1) {
    at_ += size;
    return kind;
  };
  switch (*at_) {
    case '(':
      return take(TokenKind::kLeftParen);
    case ')':
      return take(TokenKind::kRightParen);
    case '[':
      return take(TokenKind::kLeftBracket);
    case ']':
      return take(TokenKind::kRightBracket);
    case '{':
      return take(TokenKind::kLeftBrace);
    case '}':
      return take(TokenKind::kRightBrace);
    case ',':
      return take(TokenKind::kComma);
    case ';':
      return take(TokenKind::kSemicolon);
    case '@':
      return take(TokenKind::kAt);
    case '\\':
      return take(TokenKind::kBackslash);
    case ':':
      return at_[1] == ':' ? take(TokenKind::kColonColon, 2) : take(TokenKind::kColon);
    case '.':
      return ClassifyByte(at_[1]) >= CharClass::kDigit ? take(TokenKind::kPeriod) : ScanOperator();
    case '"':
      return Accept(ScanDelimitedLiteral(text_, at_), TokenKind::kString);
    case '#':
      return ScanPound();
    case '`':
      return Accept(ScanBackticks(at_), TokenKind::kIdentifier);
    case '/': {
      // A comment that is closed was skipped as trivia.
      const ScanResult regex = ScanCommentOrLiteral(text_, at_);
      if (regex.status == ScanResult::Status::kAbsent) return ScanOperator();
      return Accept(regex, TokenKind::kRegex);
    }
    default:
      break;
  }
  switch (ClassifyByte(*at_)) {
    case CharClass::kOperator:
      return ScanOperator();
    case CharClass::kDigit:
      return ScanNumber();
    case CharClass::kNonAscii:
      if (ClassifyCodePoint(DecodeSourceScalar(at_).value) == CharClass::kOperator)
        return ScanOperator();
      at_ = SkipWord(at_);
      return TokenKind::kIdentifier;
    default:
      return take(TokenKind::kUnknown);
  }
}

TokenKind Lexer::ScanNumber() {
  const bool is_hex = at_[0] == '0' && at_[1] == 'x';
  // In `pair.0.1` each digit is a member.
  const bool is_member = at_ - text_.data() >= 2 && at_[-1] == '.' && at_[-2] != '.';
  const auto is_exponent = [is_hex](char c) { return (c | 0x20) == (is_hex ? 'p' : 'e'); };

  const char* begin = at_;
  at_ = SkipAsciiWord(at_);
  if (is_member) return TokenKind::kInteger;

  bool has_fraction = false;
  if (*at_ == '.') {
    const char* end = SkipAsciiWord(at_ + 1);
    // A hexadecimal fraction needs an exponent, which distinguishes `0x1.ap2` from `0x1.advanced`.
    const char* exponent = std::find_if(at_, end, is_exponent);
    has_fraction =
        is_hex ? exponent != end && (exponent + 1 == end || IsDigit(exponent[1])) : IsDigit(at_[1]);
    if (has_fraction) at_ = end;
  }
  if (is_exponent(at_[-1]) && (*at_ == '+' || *at_ == '-') && IsDigit(at_[1])) {
    at_ = SkipAsciiWord(at_ + 1);
  }
  return has_fraction || std::any_of(begin, at_, is_exponent) ? TokenKind::kFloat
                                                              : TokenKind::kInteger;
}

TokenKind Lexer::ScanOperator() {
  // The parser may split an operator at every character, and each split rescans the remainder.
  constexpr ptrdiff_t kLongestToken = 128;
  const char* begin = at_;
  while (at_ - begin < kLongestToken) {
    if (*at_ == '/' && (at_[1] == '/' || at_[1] == '*')) break;
    if (ClassifyByte(*at_) == CharClass::kOperator || (*at_ == '.' && *begin == '.')) {
      ++at_;
      continue;
    }
    if (ClassifyByte(*at_) != CharClass::kNonAscii) break;
    const Scalar scalar = DecodeSourceScalar(at_);
    if (ClassifyCodePoint(scalar.value) != CharClass::kOperator && !IsCombining(scalar.value))
      break;
    at_ += scalar.size;
  }
  const std::string_view spelling(begin, at_);
  if (spelling == ".") return TokenKind::kPeriod;
  if (spelling == "=") return TokenKind::kEqual;
  if (spelling == "->") return TokenKind::kArrow;
  return TokenKind::kOperator;
}

TokenKind Lexer::ScanPound() {
  if (IsWordByte(at_[1])) {
    at_ = SkipWord(at_ + 1);
    return TokenKind::kPound;
  }
  const char* delimiter = at_;
  while (*delimiter == '#') ++delimiter;
  return Accept(ScanDelimitedLiteral(text_, at_),
                *delimiter == '/' ? TokenKind::kRegex : TokenKind::kString);
}

TokenKind Lexer::Accept(ScanResult literal, TokenKind kind) {
  at_ = literal.end;
  switch (literal.status) {
    case ScanResult::Status::kClosed:
      return kind;
    case ScanResult::Status::kUnclosed:
      return TokenKind::kUnclosed;
    case ScanResult::Status::kTooDeep:
      return TokenKind::kTooDeep;
    case ScanResult::Status::kAbsent:
      break;
  }
  return TokenKind::kUnknown;
}

std::vector<Token> Lex(const SourceFile& source, Span span) {
  std::vector<Token> tokens;
  Lexer lexer(source, span);
  for (Token token = lexer.Next(); !token.Is(TokenKind::kEnd); token = lexer.Next()) {
    tokens.push_back(token);
  }
  return tokens;
}

}  // namespace derivcheck
