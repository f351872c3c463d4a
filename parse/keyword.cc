#include "parse/keyword.h"

#include <array>

namespace derivcheck {
namespace {

constexpr std::string_view kSpellings[] = {
    "",
#define KEYWORD(name, spelling) spelling,
#include "parse/keywords.def"
};

// The table is sparse, so most identifiers hash to an empty slot and need no comparison.
constexpr size_t kSlots = 1024;

constexpr size_t Hash(std::string_view word) {
  const auto get_byte = [word](size_t index) { return size_t{static_cast<uint8_t>(word[index])}; };
  return (get_byte(0) * 131 + get_byte(word.size() / 2) * 29 + get_byte(word.size() - 1) * 7 +
          word.size()) %
         kSlots;
}

constexpr auto kTable = [] {
  std::array<Keyword, kSlots> table{};
  for (size_t index = 1; index < std::size(kSpellings); ++index) {
    size_t slot = Hash(kSpellings[index]);
    while (table[slot] != Keyword::kNone) slot = (slot + 1) % kSlots;
    table[slot] = static_cast<Keyword>(index);
  }
  return table;
}();

}  // namespace

Keyword FindKeyword(std::string_view word) {
  size_t slot = Hash(word);
  while (kTable[slot] != Keyword::kNone && kSpellings[static_cast<size_t>(kTable[slot])] != word) {
    slot = (slot + 1) % kSlots;
  }
  return kTable[slot];
}

}  // namespace derivcheck
