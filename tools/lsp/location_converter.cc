#include "tools/lsp/location_converter.h"

namespace derivcheck::lsp {

std::optional<uint32_t> ParsePosition(const SourceFile& file, const JsonInput& position,
                                      Encoding encoding) {
  const int64_t line = GetInteger(position, "line").value_or(-1);
  int64_t units = GetInteger(position, "character").value_or(-1);
  if (line < 0 || units < 0) return std::nullopt;
  if (line >= file.GetLineCount()) return static_cast<uint32_t>(file.text().size());
  Span rest = file.GetLineSpan(static_cast<uint32_t>(line) + 1);
  // An editor that sends a byte order mark counts it.
  if (line == 0) rest.begin = 0;
  while (units > 0 && !rest.empty()) {
    const Scalar scalar = DecodeScalar(file.GetText(rest));
    const auto bytes = static_cast<uint32_t>(scalar.size);
    units -= encoding == Encoding::kUtf8 ? bytes : (scalar.value > 0xFFFF ? 2 : 1);
    rest.begin += bytes;
  }
  return rest.begin;
}

std::optional<Span> ParseRange(const SourceFile& file, const JsonInput& range, Encoding encoding) {
  const std::optional<uint32_t> begin = ParsePosition(file, GetMember(range, "start"), encoding);
  const std::optional<uint32_t> end = ParsePosition(file, GetMember(range, "end"), encoding);
  if (!begin || !end || *end < *begin) return std::nullopt;
  return Span{*begin, *end};
}

Json LocationConverter::MakePosition(const SourceFile& file, uint32_t offset) {
  const bool is_utf8 = encoding_ == Encoding::kUtf8;
  Position position = is_utf8 ? file.GetPosition(offset) : utf16_.GetPosition(file, offset);
  if (position.line == 1 && file.start() > 0 && session_.FindDocumentByPath(state_, file.path())) {
    position.column += is_utf8 ? file.start() : 1;
  }
  return MakeJsonObject({{"line", position.line - 1}, {"character", position.column - 1}});
}

Json LocationConverter::MakeRange(Location location) {
  return MakeJsonObject({{"start", MakePosition(*location.file, location.span.begin)},
                         {"end", MakePosition(*location.file, location.span.end)}});
}

Json LocationConverter::MakeLocation(Location location) {
  return MakeJsonObject({{"uri", GetUri(*location.file)}, {"range", MakeRange(location)}});
}

Json LocationConverter::MakeTextEdit(const Edit& edit) {
  return MakeJsonObject({{"range", MakeRange(edit.location)}, {"newText", edit.text}});
}

}  // namespace derivcheck::lsp
