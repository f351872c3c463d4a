#ifndef DERIVCHECK_PARSE_CHARACTERS_H_
#define DERIVCHECK_PARSE_CHARACTERS_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "base/utf8.h"

namespace derivcheck {

enum class CharClass : uint8_t {
  kOther,
  kBlank,
  kLineEnd,
  kOperator,
  kNonAscii,
  kDigit,
  kLetter,  // Also `_` and `$`.
};

inline constexpr auto kCharClasses = [] {
  std::array<CharClass, 256> classes{};
  const auto assign = [&](std::string_view members, CharClass value) {
    for (const char member : members) classes[static_cast<uint8_t>(member)] = value;
  };
  assign(" \t\v\f", CharClass::kBlank);
  assign("\n\r", CharClass::kLineEnd);
  assign("/=-+*%<>!&|^~?", CharClass::kOperator);
  assign("0123456789", CharClass::kDigit);
  assign("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$", CharClass::kLetter);
  for (size_t byte = 0x80; byte < classes.size(); ++byte) classes[byte] = CharClass::kNonAscii;
  return classes;
}();

constexpr CharClass ClassifyByte(char c) { return kCharClasses[static_cast<uint8_t>(c)]; }
constexpr bool IsBlank(char c) { return ClassifyByte(c) == CharClass::kBlank; }
constexpr bool IsLineEnd(char c) { return ClassifyByte(c) == CharClass::kLineEnd; }
constexpr bool IsSpace(char c) { return IsBlank(c) || IsLineEnd(c); }
constexpr bool IsDigit(char c) { return ClassifyByte(c) == CharClass::kDigit; }
constexpr bool IsWordByte(char c) { return ClassifyByte(c) >= CharClass::kNonAscii; }

// `at` points into a SourceFile, whose padding makes it safe to read a whole sequence.
inline Scalar DecodeSourceScalar(const char* at) { return DecodeScalar({at, 4}); }

// The lexical class of a non-ASCII character: kBlank, kOperator or kLetter.
CharClass ClassifyCodePoint(char32_t value);
// A combining character may continue both an identifier and an operator.
bool IsCombining(char32_t value);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_CHARACTERS_H_
