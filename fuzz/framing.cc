#include "tools/lsp/framing.h"

#include <vector>

#include "fuzz/fuzzer.h"

namespace derivcheck {
namespace {

std::vector<std::string> ReadMessages(std::string_view stream, size_t piece_size) {
  lsp::FrameReader reader;
  std::vector<std::string> messages;
  for (size_t at = 0; at < stream.size(); at += piece_size) {
    reader.Append(stream.substr(at, piece_size));
    while (const auto next = reader.Next()) {
      if (next->ok()) messages.emplace_back(**next);
    }
  }
  return messages;
}

}  // namespace

void FuzzOneInput(std::string_view input) {
  const std::string frame = lsp::MakeFrame(input);
  Require(ReadMessages(frame + frame, 7) == std::vector(2, std::string(input)));

  // The extra frame lets the reader resynchronize after invalid bytes.
  const std::string stream = std::string(input) + lsp::MakeFrame("{}");
  Require(ReadMessages(stream, 1 + input.size() % 5) == ReadMessages(stream, stream.size()));
}

}  // namespace derivcheck
