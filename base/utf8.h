#ifndef DERIVCHECK_BASE_UTF8_H_
#define DERIVCHECK_BASE_UTF8_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace derivcheck {

struct Scalar {
  char32_t value = 0xFFFD;
  size_t size = 1;  // In bytes.
  bool is_valid = false;
};

// Decodes the first scalar of the non-empty `text`. An invalid byte gives an invalid Scalar.
Scalar DecodeScalar(std::string_view text);
void AppendUtf8(char32_t value, std::string& text);

}  // namespace derivcheck

#endif  // DERIVCHECK_BASE_UTF8_H_
