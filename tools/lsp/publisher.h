#ifndef DERIVCHECK_TOOLS_LSP_PUBLISHER_H_
#define DERIVCHECK_TOOLS_LSP_PUBLISHER_H_

#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "tools/lsp/channel.h"
#include "tools/lsp/location_converter.h"

namespace derivcheck::lsp {

// Keeps the client's diagnostics up to date. Each step checks one file, which bounds the latency
// of incoming messages: the edited document first, then other open documents, then closed files.
class Publisher {
 public:
  Publisher(Session& session, Channel& channel, const ClientCapabilities& client)
      : session_(session), channel_(channel), client_(client) {}

  // Schedules all files. `edited_uri`, if not empty, is published even if its result is unchanged.
  void Invalidate(std::string_view edited_uri = {});

  bool HasPendingDocuments() const { return !pending_documents_.empty(); }
  bool HasPendingWork() const {
    return HasPendingDocuments() || must_list_closed_files_ || !pending_closed_files_.empty();
  }
  // Requires HasPendingWork().
  void RunStep();

  // Returns the result of `textDocument/diagnostic`.
  Json PullDiagnostics(std::string_view uri, std::string_view previous_result_id);

 private:
  struct Publication {
    std::string uri;  // With the percent-encoding that was sent.
    Json diagnostics;
  };

  Json ComputeDiagnostics(const FileHandle& file);
  Json ComputeDiagnostics(std::string_view uri);
  Json ConvertDiagnostics(const ProjectState& state, std::vector<Diagnostic> diagnostics);
  void UpdateDocument(const std::string& uri);
  void ListClosedFiles();
  void PushDiagnostics(const std::string& uri, Json diagnostics, bool is_forced = false);
  void SendDiagnostics(const std::string& uri, Json diagnostics);

  Session& session_;
  Channel& channel_;
  const ClientCapabilities& client_;

  std::deque<std::string> pending_documents_;
  std::set<std::string, std::less<>> edited_uris_;
  bool must_list_closed_files_ = false;
  bool must_refresh_ = false;
  std::deque<FileHandle> pending_closed_files_;

  // The non-empty lists that the client currently shows, by normalized URI.
  std::map<std::string, Publication> pushed_;
  // The last list that the client pulled for each open document, by URI.
  std::map<std::string, Json, std::less<>> pulled_;
};

}  // namespace derivcheck::lsp

#endif  // DERIVCHECK_TOOLS_LSP_PUBLISHER_H_
