#include "base/utf8.h"

#include <bit>
#include <utility>

namespace derivcheck {
namespace {

// The number of bytes in the shortest encoding.
int GetUtf8Size(char32_t value) {
  return 1 + (value >= 0x80 ? 1 : 0) + (value >= 0x800 ? 1 : 0) + (value >= 0x10000 ? 1 : 0);
}

}  // namespace

Scalar DecodeScalar(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto size = static_cast<size_t>(std::countl_one(lead));
  if (size == 0) return {lead, 1, true};
  if (size == 1 || size > 4 || size > text.size()) return {};
  char32_t value = lead & (0x7FU >> size);
  for (const char next : text.substr(1, size - 1)) {
    if ((next & 0xC0) != 0x80) return {};
    value = (value << 6) | (next & 0x3F);
  }
  const bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
  if (is_surrogate || value > 0x10FFFF || std::cmp_not_equal(GetUtf8Size(value), size)) return {};
  return {value, size, true};
}

void AppendUtf8(char32_t value, std::string& text) {
  const int size = GetUtf8Size(value);
  const unsigned marker = size == 1 ? 0 : 0xFF00U >> size;
  text += static_cast<char>(marker | value >> (6 * (size - 1)));
  for (int i = size - 2; i >= 0; --i) text += static_cast<char>(0x80 | ((value >> (6 * i)) & 0x3F));
}

}  // namespace derivcheck
