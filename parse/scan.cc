#include "parse/scan.h"

#include <algorithm>

#include "base/limits.h"
#include "parse/byte_search.h"
#include "parse/characters.h"

namespace derivcheck {
namespace {

using Status = ScanResult::Status;

const char* GetTextEnd(std::string_view text) { return text.data() + text.size(); }

bool HasPounds(const char* at, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    if (at[i] != '#') return false;
  }
  return true;
}

bool IsTripleQuote(const char* at) { return at[0] == '"' && at[1] == '"' && at[2] == '"'; }

bool IsRestOfLineBlank(const char* at) {
  while (IsBlank(*at)) ++at;
  return IsLineEnd(*at);
}

ScanResult ScanBlockComment(std::string_view text, const char* at) {
  for (size_t depth = 0;;) {
    at = FindAnyOf<'/', '*'>(at);
    if (at == GetTextEnd(text)) return {at, Status::kUnclosed};
    if (at[0] == '/' && at[1] == '*') {
      ++depth;
      ++at;
    } else if (at[0] == '*' && at[1] == '/') {
      if (--depth == 0) return {at + 2};
      ++at;
    }
    ++at;
  }
}

// `at` is just past the opening parenthesis.
ScanResult ScanInterpolation(std::string_view text, const char* at, bool is_multiline, int depth) {
  if (depth >= kMaxNesting) return {GetTextEnd(text), Status::kTooDeep};
  bool may_declare = false;
  for (size_t open = 1;;) {
    at = FindAnyOf<'(', ')', '{', '@', '"', '#', '/', '`', '\n', '\r'>(at);
    if (at == GetTextEnd(text) || (IsLineEnd(*at) && !is_multiline)) return {at, Status::kUnclosed};
    if (*at == '(') ++open;
    if (*at == ')' && --open == 0) return {at + 1, Status::kClosed, may_declare};
    const ScanResult inner = ScanCommentOrLiteral(text, at, depth + 1);
    if (inner.status >= Status::kUnclosed) return inner;
    may_declare = may_declare || inner.may_declare || *at == '{' || *at == '@';
    at = inner.end;
  }
}

ScanResult ScanString(std::string_view text, const char* at, size_t pounds, int depth,
                      std::vector<Span>* interpolations = nullptr) {
  // `#"""#` is a raw string that holds one quote.
  const bool is_multiline = IsTripleQuote(at) && (pounds == 0 || IsRestOfLineBlank(at + 3));
  const size_t quotes = is_multiline ? 3 : 1;
  bool may_declare = false;
  for (at += quotes;;) {
    at = is_multiline ? FindAnyOf<'"', '\\'>(at) : FindAnyOf<'"', '\\', '\n', '\r'>(at);
    if (at == GetTextEnd(text) || IsLineEnd(*at)) return {at, Status::kUnclosed};
    if (*at == '"' && (!is_multiline || IsTripleQuote(at)) && HasPounds(at + quotes, pounds)) {
      return {at + quotes + pounds, Status::kClosed, may_declare};
    }
    const bool escapes = *at == '\\' && HasPounds(at + 1, pounds);
    ++at;
    if (!escapes) continue;
    at += pounds;
    if (*at == '(') {
      const ScanResult inner = ScanInterpolation(text, at + 1, is_multiline, depth);
      if (inner.status != Status::kClosed) return inner;
      may_declare = may_declare || inner.may_declare;
      if (interpolations != nullptr) {
        interpolations->push_back({static_cast<uint32_t>(at - text.data()),
                                   static_cast<uint32_t>(inner.end - text.data())});
      }
      at = inner.end;
    } else if (*at == '"' || *at == '\\') {
      ++at;
    }
  }
}

ScanResult ScanExtendedRegex(std::string_view text, const char* at, size_t pounds) {
  const bool is_multiline = IsRestOfLineBlank(++at);
  for (;; ++at) {
    at = FindAnyOf<'/', '\\', '\n', '\r'>(at);
    if (at == GetTextEnd(text) || (IsLineEnd(*at) && !is_multiline)) return {at, Status::kUnclosed};
    if (*at == '/' && HasPounds(at + 1, pounds)) return {at + 1 + pounds};
    if (*at == '\\' && (at[1] == '/' || at[1] == '\\')) ++at;
  }
}

// Whether the text before a slash allows an operand there, as opposed to an infix operator.
bool MayBeginOperand(std::string_view text, const char* at) {
  const char* before = at;
  while (before != text.data() && IsBlank(before[-1])) --before;
  if (before == text.data()) return true;
  const char last = before[-1];
  if (std::string_view("([{,;:=").find(last) != std::string_view::npos) return true;
  if (at[1] == '=' && IsSpace(at[2])) return false;
  if (IsLineEnd(last)) return true;
  if (before == at) return false;
  if (!IsWordByte(last)) return ClassifyByte(last) == CharClass::kOperator;

  const char* word = before;
  while (word != text.data() && IsWordByte(word[-1])) --word;
  static constexpr std::string_view kBeforeOperand[] = {
      "await", "case", "guard", "if", "in", "return", "switch", "try", "where", "while", "yield"};
  return std::ranges::find(kBeforeOperand, std::string_view(word, before)) !=
         std::end(kBeforeOperand);
}

}  // namespace

const char* FindLineEnd(std::string_view text, const char* at) {
  for (;; ++at) {
    at = FindAnyOf<'\n', '\r'>(at);
    if (*at != '\0' || at == GetTextEnd(text)) return at;
  }
}

ScanResult ScanComment(std::string_view text, const char* at) {
  if (at[1] == '/') return {FindLineEnd(text, at)};
  if (at[1] == '*') return ScanBlockComment(text, at);
  return {at + 1, Status::kAbsent};
}

ScanResult ScanBareRegex(std::string_view text, const char* at) {
  const ScanResult absent{at + 1, Status::kAbsent};
  if (IsSpace(at[1]) || !MayBeginOperand(text, at)) return absent;
  int groups = 0;
  int classes = 0;
  bool ends_in_blank = false;
  for (++at; *at != '/'; ++at) {
    ends_in_blank = IsBlank(*at);
    if (*at == '[') ++classes;
    if (*at == ']' && classes > 0) --classes;
    if (*at == '(' && classes == 0) ++groups;
    // As in `reduce(1, /)`, the slash was an operator passed by name.
    if (*at == ')' && classes == 0 && --groups < 0) return absent;
    if (*at == '\\') ++at;
    if (*at == '\0' || IsLineEnd(*at)) return absent;
  }
  if (ends_in_blank || at[1] == '/' || at[1] == '*') return absent;
  return {at + 1};
}

ScanResult ScanBackticks(const char* at) {
  const char* close = FindAnyOf<'`', '\n', '\r'>(at + 1);
  if (*close != '`' || close == at + 1) return {at + 1, Status::kAbsent};
  return {close + 1};
}

ScanResult ScanDelimitedLiteral(std::string_view text, const char* at, int depth) {
  size_t pounds = 0;
  while (at[pounds] == '#') ++pounds;
  at += pounds;
  if (*at == '"') return ScanString(text, at, pounds, depth);
  if (*at == '/') return ScanExtendedRegex(text, at, pounds);
  return {at, Status::kAbsent};
}

std::vector<Span> FindInterpolations(std::string_view text, const char* at) {
  size_t pounds = 0;
  while (at[pounds] == '#') ++pounds;
  std::vector<Span> found;
  ScanString(text, at + pounds, pounds, 0, &found);
  return found;
}

ScanResult ScanCommentOrLiteral(std::string_view text, const char* at, int depth) {
  switch (*at) {
    case '"':
    case '#':
      return ScanDelimitedLiteral(text, at, depth);
    case '`':
      return ScanBackticks(at);
    case '/': {
      const ScanResult comment = ScanComment(text, at);
      return comment.status == Status::kAbsent ? ScanBareRegex(text, at) : comment;
    }
    default:
      return {at + 1, Status::kAbsent};
  }
}

}  // namespace derivcheck
