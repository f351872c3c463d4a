#include "diagnostics/render/unicode.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_cat.h"

namespace derivcheck {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

// Control characters, line separators and bidirectional formatting characters.
constexpr Range kUnprintable[] = {{0x00, 0x1F},     {0x7F, 0x9F},     {0x061C, 0x061C},
                                  {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069}};
// Only the main blocks are listed: a wrong width only misaligns a caret.
constexpr Range kZeroWidth[] = {{0x0300, 0x036F}, {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF},
                                {0x200B, 0x200D}, {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}};
constexpr Range kDoubleWidth[] = {{0x1100, 0x115F},   {0x2E80, 0xA4CF},  {0xAC00, 0xD7A3},
                                  {0xF900, 0xFAFF},   {0xFF01, 0xFF60},  {0xFFE0, 0xFFE6},
                                  {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD}};

bool IsInRanges(std::span<const Range> ranges, char32_t value) {
  return std::ranges::any_of(
      ranges, [value](Range range) { return range.first <= value && value <= range.last; });
}

size_t AppendScalar(std::string& out, Scalar scalar, std::string_view bytes) {
  constexpr size_t kTabWidth = 4;
  if (scalar.value == '\t') {
    out.append(kTabWidth, ' ');
    return kTabWidth;
  }
  if (IsInRanges(kUnprintable, scalar.value)) {
    const size_t before = out.size();
    absl::StrAppend(&out, "\\u{", absl::Hex(static_cast<uint32_t>(scalar.value)), "}");
    return out.size() - before;
  }
  out += scalar.is_valid ? bytes : kReplacementCharacter;
  if (IsInRanges(kZeroWidth, scalar.value)) return 0;
  return IsInRanges(kDoubleWidth, scalar.value) ? 2 : 1;
}

}  // namespace

size_t AppendPrintable(std::string& out, std::string_view text) {
  size_t width = 0;
  while (true) {
    const auto plain = static_cast<size_t>(
        std::ranges::find_if(text, [](char c) { return c < ' ' || c > '~'; }) - text.begin());
    out += text.substr(0, plain);
    width += plain;
    text.remove_prefix(plain);
    if (text.empty()) return width;
    const Scalar scalar = DecodeScalar(text);
    width += AppendScalar(out, scalar, text.substr(0, scalar.size));
    text.remove_prefix(scalar.size);
  }
}

std::string MakePrintable(std::string_view text) {
  std::string out;
  AppendPrintable(out, text);
  return out;
}

Position Utf16Positions::GetPosition(const SourceFile& file, uint32_t offset) {
  std::vector<Utf16OffsetDelta>& table = tables_[&file];
  if (table.empty()) {
    table.emplace_back();
    const std::string_view text = file.text();
    for (uint32_t at = 0; at < text.size();) {
      const Scalar scalar = DecodeScalar(text.substr(at));
      const auto size = static_cast<uint32_t>(scalar.size);
      at += size;
      if (size > 1) table.push_back({at, table.back().bytes + size - (size == 4 ? 2 : 1)});
    }
  }
  const auto get_delta_at = [&](uint32_t at) {
    return std::ranges::upper_bound(table, at, {}, &Utf16OffsetDelta::offset)[-1].bytes;
  };
  Position position = file.GetPosition(offset);
  const uint32_t line_start = file.GetLineSpan(position.line).begin;
  position.column -= get_delta_at(line_start + position.column - 1) - get_delta_at(line_start);
  return position;
}

}  // namespace derivcheck
