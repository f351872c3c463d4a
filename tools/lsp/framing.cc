#include "tools/lsp/framing.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace derivcheck::lsp {
namespace {

constexpr std::string_view kLengthField = "Content-Length:";
constexpr std::string_view kHeaderEnd = "\r\n\r\n";

}  // namespace

void FrameReader::Append(std::string_view bytes) {
  buffer_.erase(0, std::exchange(read_offset_, 0));
  buffer_ += bytes;
  // Do not keep the capacity that one large message needed.
  constexpr size_t kRetainedBytes = size_t{1} << 20;
  if (buffer_.capacity() > kRetainedBytes + 4 * buffer_.size()) buffer_.shrink_to_fit();
}

bool FrameReader::FindNextHeader() {
  const std::string_view unread = GetUnreadBytes();
  const size_t found = unread.find(kLengthField);
  needs_resynchronization_ = found == std::string_view::npos;
  // Keep a suffix that may be a prefix of the field name.
  read_offset_ += needs_resynchronization_
                      ? unread.size() - std::min(unread.size(), kLengthField.size())
                      : found;
  return !needs_resynchronization_;
}

absl::Status FrameReader::ReadHeader(std::string_view header) {
  for (const std::string_view field : absl::StrSplit(header, "\r\n")) {
    size_t length = 0;
    if (!absl::StartsWithIgnoreCase(field, kLengthField) ||
        !absl::SimpleAtoi(field.substr(kLengthField.size()), &length)) {
      continue;
    }
    read_offset_ += header.size() + kHeaderEnd.size();
    if (length <= kMaxMessageMebibytes << 20) {
      length_ = length;
      return absl::OkStatus();
    }
    bytes_to_skip_ = length;
    return absl::OutOfRangeError(absl::StrCat(
        "a message of ", length, " bytes exceeds the limit of ", kMaxMessageMebibytes, " MiB"));
  }
  ++read_offset_;
  needs_resynchronization_ = true;
  return absl::InvalidArgumentError("a header has no valid Content-Length");
}

std::optional<absl::StatusOr<std::string_view>> FrameReader::Next() {
  const size_t skipped = std::min(bytes_to_skip_, GetUnreadBytes().size());
  read_offset_ += skipped;
  bytes_to_skip_ -= skipped;
  if (needs_resynchronization_ && !FindNextHeader()) return std::nullopt;
  if (!length_) {
    const std::string_view window = GetUnreadBytes().substr(0, kMaxHeaderBytes);
    const size_t end = window.find(kHeaderEnd);
    if (end == std::string_view::npos && window.size() < kMaxHeaderBytes) return std::nullopt;
    const std::string_view header = end == std::string_view::npos ? "" : window.substr(0, end);
    if (absl::Status status = ReadHeader(header); !status.ok()) return status;
  }
  if (GetUnreadBytes().size() < *length_) return std::nullopt;
  const std::string_view content = GetUnreadBytes().substr(0, *length_);
  read_offset_ += *std::exchange(length_, std::nullopt);
  return content;
}

std::string MakeFrame(std::string_view content) {
  return absl::StrCat(kLengthField, " ", content.size(), kHeaderEnd, content);
}

}  // namespace derivcheck::lsp
