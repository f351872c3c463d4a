#include "parse/indentation.h"

#include "parse/characters.h"
#include "parse/scan.h"

namespace derivcheck {
namespace {

uint32_t FindNextCode(std::string_view text, uint32_t offset) {
  while (offset < text.size() && IsSpace(text[offset])) ++offset;
  return offset;
}

}  // namespace

Span FindLineSpan(std::string_view text, uint32_t offset) {
  uint32_t begin = offset;
  while (begin > 0 && !IsLineEnd(text[begin - 1])) --begin;
  return {begin, static_cast<uint32_t>(FindLineEnd(text, text.data() + offset) - text.data())};
}

uint32_t MeasureIndentation(std::string_view text, uint32_t offset) {
  constexpr uint32_t kTabWidth = 4;
  uint32_t width = 0;
  for (; offset > 0 && IsBlank(text[offset - 1]); --offset) {
    width += text[offset - 1] == '\t' ? kTabWidth : 1;
  }
  return width;
}

uint32_t FindIndentedBlockEnd(std::string_view text, Span header) {
  const uint32_t indentation = MeasureIndentation(text, FindNextCode(text, header.begin));
  for (uint32_t end = FindLineSpan(text, header.end).end;;) {
    const uint32_t code = FindNextCode(text, end);
    if (code == text.size()) return end;
    // Directives and opening braces are often not indented.
    if (MeasureIndentation(text, code) <= indentation && text[code] != '#' && text[code] != '{')
      return end;
    end = FindLineSpan(text, code).end;
  }
}

std::optional<uint32_t> FindIndentedBlockHeader(std::string_view text, uint32_t offset,
                                                uint32_t min_offset) {
  const uint32_t indentation = MeasureIndentation(text, offset);
  for (uint32_t end = offset;;) {
    while (end > min_offset && IsSpace(text[end - 1])) --end;
    if (end <= min_offset) return std::nullopt;
    end = FindNextCode(text, FindLineSpan(text, end).begin);
    if (MeasureIndentation(text, end) <= indentation && text[end] != '#') return end;
  }
}

}  // namespace derivcheck
