#include "parse/encoding.h"

#include "parse/byte_search.h"
#include "parse/characters.h"

namespace derivcheck {

std::optional<Diagnostic> DiagnoseWideEncoding(const SourceFile& source) {
  using std::string_view_literals::operator""sv;
  const std::string_view text = source.text();
  const bool has_mark = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
  const bool is_utf32 = text.starts_with("\xFF\xFE\0\0"sv) || text.starts_with("\0\0\xFE\xFF"sv);
  // Without a byte order mark, ASCII text in UTF-16 has NUL in every other byte.
  const bool alternates = text.size() >= 4 && (text[0] == '\0') != (text[1] == '\0') &&
                          (text[0] == '\0') == (text[2] == '\0') &&
                          (text[1] == '\0') == (text[3] == '\0');
  if (!has_mark && !is_utf32 && !alternates) return std::nullopt;
  Diagnostic diagnostic = Diagnose<Code::kInvalidEncoding>(
      {&source, {}},
      absl::StrCat("this file is in UTF-", is_utf32 ? 32 : 16, ", which Swift does not read"));
  diagnostic.compiler_id = has_mark ? "lex_utf16_bom_marker" : "";
  return diagnostic;
}

std::optional<Diagnostic> DiagnoseInvalidUtf8(const SourceFile& source) {
  const std::string_view text = source.text();
  for (const char* at = text.data();;) {
    at = FindFirst(at, [](auto byte) { return byte(0) <= 0; });
    const auto offset = static_cast<uint32_t>(at - text.data());
    if (offset == text.size()) return std::nullopt;
    const Scalar scalar = DecodeSourceScalar(at);
    if (!scalar.is_valid) {
      return Diagnose<Code::kInvalidEncoding>(
          {&source, {offset, offset + 1}},
          absl::StrCat("the byte 0x", absl::Hex(static_cast<uint8_t>(*at)), " is not valid UTF-8"));
    }
    at += scalar.size;
  }
}

}  // namespace derivcheck
