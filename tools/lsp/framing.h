#ifndef DERIVCHECK_TOOLS_LSP_FRAMING_H_
#define DERIVCHECK_TOOLS_LSP_FRAMING_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace derivcheck::lsp {

inline constexpr size_t kMaxMessageMebibytes = 128;
inline constexpr size_t kMaxHeaderBytes = 4096;

// Splits a byte stream into messages. The stream may arrive in chunks of any size.
class FrameReader {
 public:
  void Append(std::string_view bytes);

  // Returns the next message's content, valid until Append(); or a framing error; or nullopt if
  // more bytes are needed. After an invalid header, it resumes at the next `Content-Length`.
  std::optional<absl::StatusOr<std::string_view>> Next();

 private:
  std::string_view GetUnreadBytes() const { return std::string_view(buffer_).substr(read_offset_); }
  absl::Status ReadHeader(std::string_view header);
  bool FindNextHeader();

  std::string buffer_;
  size_t read_offset_ = 0;
  std::optional<size_t> length_;  // The content length, once the header is parsed.
  size_t bytes_to_skip_ = 0;      // The remainder of a message that exceeds the limit.
  bool needs_resynchronization_ = false;
};

std::string MakeFrame(std::string_view content);

}  // namespace derivcheck::lsp

#endif  // DERIVCHECK_TOOLS_LSP_FRAMING_H_
