#include "parse/body_skipper.h"

#include <algorithm>

#include "base/limits.h"
#include "parse/attribute_names.h"
#include "parse/byte_search.h"
#include "parse/characters.h"
#include "parse/scan.h"

namespace derivcheck {
namespace {

const char* SkipSpace(const char* at) {
  while (IsSpace(*at)) ++at;
  return at;
}

const char* SkipWordBytes(const char* at) {
  while (IsWordByte(*at)) ++at;
  return at;
}

bool IsAtDifferentiationAttribute(const char* at) {
  const char* name = SkipSpace(at + 1);
  return FindDifferentiationAttribute({name, SkipWordBytes(name)}).has_value();
}

// `end` is just past a word. Also returns true for any generic type, and if a comment or a backtick
// intervenes, because only the parser can decide those.
bool EndsKeywordOfInheritingType(std::string_view text, const char* end) {
  const std::string_view before = text.substr(0, end - text.data());
  const auto ends_with_word = [before](std::string_view word) {
    return before.ends_with(word) && !IsWordByte(before[before.size() - word.size() - 1]);
  };
  if (!ends_with_word("struct") && !ends_with_word("class") && !ends_with_word("enum") &&
      !ends_with_word("actor")) {
    return false;
  }
  const char next = *SkipSpace(SkipWordBytes(SkipSpace(end)));
  return next == ':' || next == '<' || next == '/' || next == '`';
}

template <char kOpen, char kClose, bool kStopsAtDeclarations>
SkipResult SkipBracketPair(std::string_view text, uint32_t open) {
  const auto is_stop = [](auto byte) {
    const auto first = byte(0);
    const auto structure = IsAnyOf<kOpen, kClose, '"', '#', '/', '`', '\0'>(first);
    if constexpr (kStopsAtDeclarations) {
      // The first and third of the last three letters of `struct`, `class`, `enum` and `actor`.
      const auto third = byte(2);
      const auto keyword = ((first == 'u') & (third == 't')) | ((first == 'a') & (third == 's')) |
                           ((first == 'n') & (third == 'm')) | ((first == 't') & (third == 'r'));
      return structure | (first == '@') | (keyword & (byte(3) < '0'));
    } else {
      return structure;
    }
  };
  const auto get_offset = [text](const char* at) {
    return static_cast<uint32_t>(at - text.data());
  };

  int depth = 1;
  for (const char* at = text.data() + open + 1;;) {
    at = FindFirst(at, is_stop);
    switch (*at) {
      case kOpen:
        // The body parser limits the blocks of a body, and then only that body is unverified.
        if (++depth > kMaxNesting && kOpen != '{') return {false, get_offset(at)};
        break;
      case kClose:
        if (--depth == 0) return {true, get_offset(at + 1)};
        break;
      case '\0':
        if (get_offset(at) == text.size()) return {false, get_offset(at)};
        break;
      case '@':
        if (IsAtDifferentiationAttribute(at)) return {false, get_offset(at)};
        break;
      case '"':
      case '#':
      case '/':
      case '`': {
        const ScanResult scanned = ScanCommentOrLiteral(text, at);
        if (scanned.status >= ScanResult::Status::kUnclosed ||
            (kStopsAtDeclarations && scanned.may_declare)) {
          return {false, get_offset(at)};
        }
        at = scanned.end;
        continue;
      }
      default:
        if (EndsKeywordOfInheritingType(text, at + 3)) return {false, get_offset(at)};
    }
    ++at;
  }
}

template <bool kStopsAtDeclarations>
SkipResult SkipAnyBracketPair(std::string_view text, uint32_t open) {
  if (text[open] == '{') return SkipBracketPair<'{', '}', kStopsAtDeclarations>(text, open);
  if (text[open] == '(') return SkipBracketPair<'(', ')', kStopsAtDeclarations>(text, open);
  return SkipBracketPair<'[', ']', kStopsAtDeclarations>(text, open);
}

}  // namespace

SkipResult SkipCodeBlock(std::string_view text, uint32_t open) {
  return SkipAnyBracketPair<true>(text, open);
}

SkipResult SkipBalancedBrackets(std::string_view text, uint32_t open) {
  return SkipAnyBracketPair<false>(text, open);
}

bool MentionsDifferentiation(std::string_view text, Span span) {
  text = text.substr(0, span.end);
  for (size_t at = text.find('@', span.begin); at != std::string_view::npos;
       at = text.find('@', at + 1)) {
    if (IsAtDifferentiationAttribute(&text[at])) return true;
  }
  return false;
}

uint32_t SkipToPound(std::string_view text, uint32_t from) {
  for (const char* at = text.data() + from;; at = ScanCommentOrLiteral(text, at).end) {
    at = FindAnyOf<'"', '#', '/', '`'>(at);
    const auto offset = static_cast<uint32_t>(at - text.data());
    if (offset == text.size() || (*at == '#' && IsWordByte(at[1]))) return offset;
  }
}

}  // namespace derivcheck
