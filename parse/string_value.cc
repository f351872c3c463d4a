#include "parse/string_value.h"

#include <algorithm>
#include <charconv>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/utf8.h"
#include "parse/scan.h"

namespace derivcheck {
namespace {

// Removes the delimiter lines and the closing delimiter's indentation from a multi-line string.
std::string RemoveIndentation(std::string_view content) {
  std::string lines = absl::StrReplaceAll(content, {{"\r\n", "\n"}, {"\r", "\n"}});
  const size_t first = lines.find('\n');
  const size_t last = lines.rfind('\n');
  if (first == last) return "";
  return absl::StrReplaceAll(lines.substr(first, last - first), {{lines.substr(last), "\n"}})
      .substr(1);
}

// `rest` follows a backslash. Returns the number of bytes read.
size_t AppendEscape(std::string_view rest, std::string& value) {
  constexpr std::string_view kLetters = "0nrt";
  constexpr std::string_view kMeanings("\0\n\r\t", kLetters.size());
  const size_t after_blanks = rest.find_first_not_of(" \t");
  if (after_blanks == std::string_view::npos) return rest.size();
  if (rest[after_blanks] == '\n') return after_blanks + 1;
  if (rest.starts_with("u{")) {
    uint32_t scalar = 0;
    const char* end = std::from_chars(rest.data() + 2, rest.data() + rest.size(), scalar, 16).ptr;
    AppendUtf8(scalar, value);
    return std::min<size_t>(end - rest.data() + 1, rest.size());
  }
  const size_t letter = kLetters.find(rest[0]);
  value += letter == std::string_view::npos ? rest[0] : kMeanings[letter];
  return 1;
}

}  // namespace

std::vector<std::string> DecodeStringSegments(const SourceFile& source, Span literal_span) {
  // Each interpolation is reduced to its opening parenthesis.
  std::string reduced;
  for (const Span span : FindInterpolations(source.text(), &source.text()[literal_span.begin])) {
    reduced += source.GetText({literal_span.begin, span.begin + 1});
    literal_span.begin = span.end;
  }
  const std::string_view literal = reduced += source.GetText(literal_span);
  const size_t pounds = literal.find('"');
  const std::string escape = absl::StrCat("\\", literal.substr(0, pounds));
  std::string_view rest = literal.substr(pounds + 1, literal.size() - 2 * (pounds + 1));
  std::string dedented;
  if (rest.starts_with("\"\"") && rest.find_first_of("\r\n") != std::string_view::npos) {
    dedented = RemoveIndentation(rest.substr(0, rest.size() - 2));
    rest = dedented;
  }
  std::vector<std::string> segments(1);
  for (size_t at = rest.find(escape); at != std::string_view::npos; at = rest.find(escape)) {
    segments.back() += rest.substr(0, at);
    rest.remove_prefix(at + escape.size());
    if (rest.starts_with('(')) {
      segments.emplace_back();
      rest.remove_prefix(1);
    } else {
      rest.remove_prefix(AppendEscape(rest, segments.back()));
    }
  }
  segments.back() += rest;
  return segments;
}

}  // namespace derivcheck
