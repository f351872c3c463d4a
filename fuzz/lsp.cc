#include <string>

#include "absl/strings/str_split.h"
#include "fuzz/fuzzer.h"
#include "tools/lsp/server.h"

namespace derivcheck {
namespace {

void RunSession(std::string_view bytes) {
  lsp::FrameReader output;
  lsp::Server server({}, "fuzz", [&](std::string_view sent) { output.Append(sent); });
  server.Receive(lsp::MakeFrame(R"({"id":0,"method":"initialize"})"));
  server.Receive(bytes);
  while (server.activity() < lsp::Server::Activity::kIdle) server.Step();
  while (const auto frame = output.Next()) Require(frame->ok() && lsp::ParseJson(**frame).ok());
}

}  // namespace

void FuzzOneInput(std::string_view input) {
  // The server must not read a file that the input happens to name.
  if (input.find("file") != std::string_view::npos || input.find("\\u") != std::string_view::npos ||
      input.find("rootPath") != std::string_view::npos) {
    return;
  }
  RunSession(input);
  // A mutation rarely preserves Content-Length, so each line is also sent as one message.
  std::string framed;
  for (const std::string_view line : absl::StrSplit(input, '\n')) framed += lsp::MakeFrame(line);
  RunSession(framed);
}

}  // namespace derivcheck
