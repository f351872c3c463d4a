#ifndef DERIVCHECK_TOOLS_LSP_TEST_EDITOR_H_
#define DERIVCHECK_TOOLS_LSP_TEST_EDITOR_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/lsp/server.h"

namespace derivcheck::lsp {

std::string Quoted(std::string_view text);
std::string PositionJson(int line, int character);
std::string RangeJson(int line, int character, int end_line, int end_character);

// A test client with an in-process server. File paths are relative to `root`.
class Editor {
 public:
  explicit Editor(std::string root, std::string_view capabilities = "{}");

  std::string Uri(std::string_view file) const;

  // Each runs the server until it is idle, and returns the messages that it sent.
  std::vector<std::string> SendBytes(std::string_view bytes);
  std::vector<std::string> Notify(std::string_view method, std::string_view params);
  std::vector<std::string> Open(std::string_view file, std::string_view text);
  // With no range, it replaces the whole text.
  std::vector<std::string> Change(std::string_view file, std::string_view text,
                                  std::string_view range = "");
  void Close(std::string_view file);
  void NotifyDiskChange(std::string_view file);

  // Returns the response to `textDocument/METHOD`. `members` are added to its parameters.
  std::string SendRequest(std::string_view method, std::string_view file,
                          std::string_view members = "");

  // Returns the last published diagnostics of `file`, each as "LINE:CHARACTER CODE".
  std::vector<std::string> Diagnostics(std::string_view file) const;
  // The non-empty diagnostic lists as JSON text, by normalized URI.
  const std::map<std::string, std::string>& published() const { return published_; }

 private:
  std::string Identifier(std::string_view file) const;

  std::string root_;
  FrameReader output_;
  Server server_;
  std::map<std::string, std::string> published_;
};

}  // namespace derivcheck::lsp

#endif  // DERIVCHECK_TOOLS_LSP_TEST_EDITOR_H_
