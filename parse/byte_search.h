#ifndef DERIVCHECK_PARSE_BYTE_SEARCH_H_
#define DERIVCHECK_PARSE_BYTE_SEARCH_H_

#include <bit>
#include <cstring>
#include <type_traits>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace derivcheck {

// Finds the first position from `at` where `matches(byte)` is true; `byte(i)` is the signed byte at
// offset `i` from it. `matches` uses only `|` and `&`, so that SSE2 can test sixteen positions at a
// time. It must accept NUL, so that SourceFile's padding ends the search.
template <typename Predicate>
[[gnu::always_inline]] inline const char* FindFirst(const char* at, Predicate matches) {
#ifdef __SSE2__
  using Bytes = signed char __attribute__((vector_size(16)));
  for (;; at += sizeof(Bytes)) {
    const auto found = matches([at](int ahead) {
      Bytes bytes;
      std::memcpy(&bytes, at + ahead, sizeof(bytes));
      return bytes;
    });
    const auto mask = static_cast<unsigned>(_mm_movemask_epi8(reinterpret_cast<__m128i>(found)));
    if (mask != 0) return at + std::countr_zero(mask);
  }
#else
  while (!matches([at](int ahead) { return static_cast<signed char>(at[ahead]); })) ++at;
  return at;
#endif
}

template <char... kChoices, typename Bytes>
auto IsAnyOf(Bytes bytes) {
  return (... | (bytes == static_cast<signed char>(kChoices)));
}

// Shifts the range to the lowest signed values, so that one comparison tests both bounds.
template <char kFirst, char kLast, typename Bytes>
auto IsInRange(Bytes bytes) {
  if constexpr (std::is_integral_v<Bytes>) {
    return static_cast<int>(bytes >= kFirst && bytes <= kLast);  // Clang warns of `bool | bool`.
  } else {
    using UnsignedBytes = unsigned char __attribute__((vector_size(16)));
    const UnsignedBytes shifted =
        reinterpret_cast<UnsignedBytes>(bytes) + static_cast<unsigned char>(0x80 - kFirst);
    return reinterpret_cast<Bytes>(shifted) <= static_cast<signed char>(-0x80 + kLast - kFirst);
  }
}

template <typename Bytes>
auto IsAsciiWordByte(Bytes bytes) {
  return IsInRange<'a', 'z'>(bytes | 0x20) | IsInRange<'0', '9'>(bytes) | IsAnyOf<'_', '$'>(bytes);
}

// Finds the first of the given characters, or NUL.
template <char... kChoices>
const char* FindAnyOf(const char* at) {
  return FindFirst(at, [](auto byte) { return IsAnyOf<'\0', kChoices...>(byte(0)); });
}

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_BYTE_SEARCH_H_
