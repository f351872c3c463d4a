#include "base/source_file.h"

#include <algorithm>

namespace derivcheck {

SourceFile::SourceFile(std::string path, std::string text)
    : path_(std::move(path)), storage_(std::move(text)) {
  const size_t size = storage_.size();
  if (storage_.capacity() < size + kPadding) {
    // Appending would double the capacity.
    std::string padded_text;
    padded_text.reserve(size + kPadding);
    storage_ = std::move(padded_text.append(storage_));
  }
  storage_.append(kPadding, '\0');
  text_ = {storage_.data(), size};
}

const std::vector<uint32_t>& SourceFile::GetLineStarts() const {
  absl::call_once(has_line_starts_, &SourceFile::ComputeLineStarts, this);
  return line_starts_;
}

void SourceFile::ComputeLineStarts() const {
  line_starts_.push_back(start());
  for (size_t at = text_.find('\n'); at != std::string_view::npos; at = text_.find('\n', at + 1)) {
    line_starts_.push_back(static_cast<uint32_t>(at + 1));
  }
  // A carriage return without a line feed also ends a line.
  const auto lf_start_count = static_cast<ptrdiff_t>(line_starts_.size());
  for (size_t at = text_.find('\r'); at != std::string_view::npos; at = text_.find('\r', at + 1)) {
    if (!text_.substr(at).starts_with("\r\n"))
      line_starts_.push_back(static_cast<uint32_t>(at + 1));
  }
  std::ranges::inplace_merge(line_starts_, line_starts_.begin() + lf_start_count);
}

Position SourceFile::GetPosition(uint32_t offset) const {
  const std::vector<uint32_t>& starts = GetLineStarts();
  offset = std::max(offset, start());
  const auto line =
      static_cast<uint32_t>(std::ranges::upper_bound(starts, offset) - starts.begin());
  return {line, offset - starts[line - 1] + 1};
}

uint32_t SourceFile::GetLineCount() const { return static_cast<uint32_t>(GetLineStarts().size()); }

Span SourceFile::GetLineSpan(uint32_t line) const {
  const std::vector<uint32_t>& starts = GetLineStarts();
  const auto size = static_cast<uint32_t>(text_.size());
  if (line == 0 || line > starts.size()) return {size, size};
  Span span{starts[line - 1], line < starts.size() ? starts[line] : size};
  while (!span.empty() && (text_[span.end - 1] == '\n' || text_[span.end - 1] == '\r')) --span.end;
  return span;
}

}  // namespace derivcheck
