#ifndef DERIVCHECK_BASE_SOURCE_FILE_H_
#define DERIVCHECK_BASE_SOURCE_FILE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/base/call_once.h"
#include "base/name.h"

namespace derivcheck {

// A half-open range of byte offsets in a file.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool empty() const { return begin == end; }
  bool Contains(uint32_t offset) const { return begin <= offset && offset < end; }
  friend bool operator==(Span, Span) = default;
};

// A one-based line and column. As in swiftc, the column counts UTF-8 bytes.
struct Position {
  uint32_t line = 1;
  uint32_t column = 1;
};

// The exact bytes of one file, including any byte order mark and the original line endings.
class SourceFile {
 public:
  // The number of readable bytes after the text. The first is NUL, so scanners need no bounds
  // check.
  static constexpr size_t kPadding = 64;

  // Reserve kPadding extra bytes in `text` to avoid a copy.
  SourceFile(std::string path, std::string text);

  // Text that is already padded and outlives the SourceFile.
  struct Borrowed {
    std::string_view text;
  };
  SourceFile(std::string path, Borrowed borrowed) : path_(std::move(path)), text_(borrowed.text) {}

  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;

  const std::string& path() const { return path_; }
  std::string_view text() const { return text_; }
  std::string_view GetText(Span span) const {
    return text_.substr(span.begin, span.end - span.begin);
  }

  // The span of `text`, which must be a substring of this file, as the names in a syntax tree are.
  Span GetSpan(std::string_view text) const {
    const auto begin = static_cast<uint32_t>(text.data() - text_.data());
    return {begin, begin + static_cast<uint32_t>(text.size())};
  }

  // The offset of the first byte after any byte order mark.
  uint32_t start() const { return text_.starts_with("\xEF\xBB\xBF") ? 3 : 0; }

  // These build the line table on first use.
  Position GetPosition(uint32_t offset) const;
  uint32_t GetLineCount() const;
  // The span of `line` without its line ending. Past the last line, an empty span at the end of the
  // text.
  Span GetLineSpan(uint32_t line) const;

 private:
  const std::vector<uint32_t>& GetLineStarts() const;
  void ComputeLineStarts() const;

  std::string path_;
  std::string storage_;
  std::string_view text_;
  mutable absl::once_flag has_line_starts_;
  mutable std::vector<uint32_t> line_starts_;
};

struct Location {
  const SourceFile* file = nullptr;
  Span span;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_BASE_SOURCE_FILE_H_
