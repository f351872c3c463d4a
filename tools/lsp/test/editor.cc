#include "tools/lsp/test/editor.h"

#include "diagnostics/render/uri.h"

namespace derivcheck::lsp {

std::string Quoted(std::string_view text) { return SerializeJson(text); }

std::string PositionJson(int line, int character) {
  return absl::StrCat(R"({"line":)", line, R"(,"character":)", character, "}");
}

std::string RangeJson(int line, int character, int end_line, int end_character) {
  return absl::StrCat(R"({"start":)", PositionJson(line, character), R"(,"end":)",
                      PositionJson(end_line, end_character), "}");
}

Editor::Editor(std::string root, std::string_view capabilities)
    : root_(std::move(root)),
      server_({}, "test", [this](std::string_view bytes) { output_.Append(bytes); }) {
  SendBytes(MakeFrame(absl::StrCat(R"({"id":0,"method":"initialize","params":{"rootUri":)",
                                   Quoted(ConvertPathToUri(root_)), R"(,"capabilities":)",
                                   capabilities, "}}")));
  Notify("initialized", "{}");
}

std::string Editor::Uri(std::string_view file) const {
  return ConvertPathToUri(absl::StrCat(root_, "/", file));
}

std::string Editor::Identifier(std::string_view file) const {
  return absl::StrCat(R"("textDocument":{"uri":)", Quoted(Uri(file)), "}");
}

std::vector<std::string> Editor::SendBytes(std::string_view bytes) {
  server_.Receive(bytes);
  while (server_.activity() < Server::Activity::kIdle) server_.Step();
  std::vector<std::string> messages;
  while (const auto frame = output_.Next()) {
    const std::string& message = messages.emplace_back(frame->value());
    const JsonInput parsed = ParseJson(message).value();
    const JsonInput& diagnostics = GetMember(parsed, "params.diagnostics");
    if (diagnostics.is_null()) continue;
    const std::string uri = NormalizeUri(*GetString(parsed, "params.uri"));
    published_[uri] = diagnostics.dump();
    if (diagnostics.empty()) published_.erase(uri);
  }
  return messages;
}

std::vector<std::string> Editor::Notify(std::string_view method, std::string_view params) {
  return SendBytes(
      MakeFrame(absl::StrCat(R"({"method":")", method, R"(","params":)", params, "}")));
}

std::vector<std::string> Editor::Open(std::string_view file, std::string_view text) {
  return Notify("textDocument/didOpen",
                absl::StrCat(R"({"textDocument":{"uri":)", Quoted(Uri(file)), R"(,"text":)",
                             Quoted(text), "}}"));
}

std::vector<std::string> Editor::Change(std::string_view file, std::string_view text,
                                        std::string_view range) {
  return Notify("textDocument/didChange",
                absl::StrCat("{", Identifier(file), R"(,"contentChanges":[{"text":)", Quoted(text),
                             range.empty() ? "" : R"(,"range":)", range, "}]}"));
}

void Editor::Close(std::string_view file) {
  Notify("textDocument/didClose", absl::StrCat("{", Identifier(file), "}"));
}

void Editor::NotifyDiskChange(std::string_view file) {
  Notify("workspace/didChangeWatchedFiles",
         absl::StrCat(R"({"changes":[{"type":2,"uri":)", Quoted(Uri(file)), "}]}"));
}

std::string Editor::SendRequest(std::string_view method, std::string_view file,
                                std::string_view members) {
  return SendBytes(
             MakeFrame(absl::StrCat(R"({"id":1,"method":"textDocument/)", method, R"(","params":{)",
                                    Identifier(file), members.empty() ? "" : ",", members, "}}")))
      .at(0);
}

std::vector<std::string> Editor::Diagnostics(std::string_view file) const {
  const auto found = published_.find(Uri(file));
  if (found == published_.end()) return {};
  std::vector<std::string> diagnostics;
  for (const JsonInput& each : JsonInput::parse(found->second)) {
    diagnostics.push_back(absl::StrCat(*GetInteger(each, "range.start.line"), ":",
                                       *GetInteger(each, "range.start.character"), " ",
                                       *GetString(each, "code")));
  }
  return diagnostics;
}

}  // namespace derivcheck::lsp
