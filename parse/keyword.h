#ifndef DERIVCHECK_PARSE_KEYWORD_H_
#define DERIVCHECK_PARSE_KEYWORD_H_

#include <cstdint>
#include <string_view>

namespace derivcheck {

enum class Keyword : uint8_t {
  kNone,
#define KEYWORD(name, spelling) k##name,
#include "parse/keywords.def"
};

// `word` must not be empty.
Keyword FindKeyword(std::string_view word);

constexpr bool IsBetween(Keyword keyword, Keyword first, Keyword last) {
  return first <= keyword && keyword <= last;
}

// A reserved word is a name only in backticks, after a dot or as an argument label.
constexpr bool IsReserved(Keyword keyword) {
  return IsBetween(keyword, Keyword::kAssociatedType, Keyword::kWhere);
}
constexpr bool IsIntroducer(Keyword keyword) {
  return IsBetween(keyword, Keyword::kAssociatedType, Keyword::kVar);
}
constexpr bool IsReservedModifier(Keyword keyword) {
  return IsBetween(keyword, Keyword::kFilePrivate, Keyword::kStatic);
}
constexpr bool IsContextualModifier(Keyword keyword) {
  return IsBetween(keyword, Keyword::kBorrowing, Keyword::kWeak);
}
constexpr bool BeginsStatement(Keyword keyword) {
  return IsBetween(keyword, Keyword::kBreak, Keyword::kWhile);
}

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_KEYWORD_H_
