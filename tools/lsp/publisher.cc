#include "tools/lsp/publisher.h"

#include <functional>
#include <utility>

#include "diagnostics/render/uri.h"
#include "tools/lsp/diagnostics.h"

namespace derivcheck::lsp {

void Publisher::Invalidate(std::string_view edited_uri) {
  if (!edited_uri.empty()) edited_uris_.emplace(edited_uri);
  const auto is_closed = [&](std::string_view uri) {
    return session_.FindDocument(uri) == nullptr;
  };
  std::erase_if(edited_uris_, is_closed);
  std::erase_if(pulled_, [&](const auto& entry) { return is_closed(entry.first); });
  pending_documents_.clear();
  for (const auto& [uri, document] : session_.documents()) {
    uri == edited_uri ? pending_documents_.push_front(uri) : pending_documents_.push_back(uri);
  }
  pending_closed_files_.clear();
  must_list_closed_files_ = true;
}

void Publisher::RunStep() {
  if (!pending_documents_.empty()) {
    UpdateDocument(pending_documents_.front());
    pending_documents_.pop_front();
    if (!pending_documents_.empty() || !std::exchange(must_refresh_, false)) return;
    if (client_.refreshes_diagnostics) channel_.SendRequest("workspace/diagnostic/refresh");
  } else if (std::exchange(must_list_closed_files_, false)) {
    ListClosedFiles();
  } else {
    const FileHandle& file = pending_closed_files_.front();
    PushDiagnostics(session_.GetUri(*file.state, file.path), ComputeDiagnostics(file));
    pending_closed_files_.pop_front();
  }
}

void Publisher::UpdateDocument(const std::string& uri) {
  const bool is_edited = edited_uris_.erase(uri) > 0;
  if (!client_.pulls_diagnostics) return PushDiagnostics(uri, ComputeDiagnostics(uri), is_edited);
  PushDiagnostics(uri, Json::array());
  // The client pulls an edited document without a refresh request.
  const auto pulled = pulled_.find(uri);
  must_refresh_ |=
      !is_edited && pulled != pulled_.end() && pulled->second != ComputeDiagnostics(uri);
}

// Also publishes manifest diagnostics, and clears those of files that no longer exist.
void Publisher::ListClosedFiles() {
  std::set<std::string> current_uris;
  for (ProjectState* state : session_.GetActiveProjects()) {
    for (const std::string& path : state->project->files()) {
      if (session_.FindDocumentByPath(*state, path) != nullptr) continue;
      pending_closed_files_.push_back({state, path});
      if (!pushed_.empty()) current_uris.insert(session_.GetUri(*state, path));
    }
    Report report = state->project->CheckManifest();
    if (report.diagnostics.empty()) continue;
    const std::string uri = session_.GetUri(*state, report.diagnostics[0].location.file->path());
    current_uris.insert(uri);
    PushDiagnostics(uri, ConvertDiagnostics(*state, std::move(report.diagnostics)));
  }
  for (const auto& [uri, document] : session_.documents()) current_uris.insert(NormalizeUri(uri));
  std::erase_if(pushed_, [&](const auto& entry) {
    if (current_uris.contains(entry.first)) return false;
    SendDiagnostics(entry.second.uri, Json::array());
    return true;
  });
}

void Publisher::PushDiagnostics(const std::string& uri, Json diagnostics, bool is_forced) {
  std::string key = NormalizeUri(uri);
  bool is_changed = !diagnostics.empty();
  if (const auto previous = pushed_.extract(key)) {
    // Some clients compare URIs as strings, and others decode them. Clearing the previous encoding
    // first is correct for both.
    const bool has_new_encoding = previous.mapped().uri != uri;
    if (has_new_encoding) {
      SendDiagnostics(previous.mapped().uri, Json::array());
    } else {
      is_changed = previous.mapped().diagnostics != diagnostics;
    }
  }
  if (is_changed || is_forced) SendDiagnostics(uri, diagnostics);
  if (!diagnostics.empty())
    pushed_.emplace(std::move(key), Publication{uri, std::move(diagnostics)});
}

void Publisher::SendDiagnostics(const std::string& uri, Json diagnostics) {
  Json params = MakeJsonObject({{"uri", uri}});
  if (const Document* document = session_.FindDocument(uri)) {
    AppendJsonMembers(params, {{"version", document->version}});
  }
  AppendJsonMembers(params, {{"diagnostics", std::move(diagnostics)}});
  channel_.SendNotification("textDocument/publishDiagnostics", std::move(params));
}

Json Publisher::PullDiagnostics(std::string_view uri, std::string_view previous_result_id) {
  Json diagnostics = ComputeDiagnostics(uri);
  if (session_.FindDocument(uri) != nullptr) pulled_[std::string(uri)] = diagnostics;
  const std::string id =
      absl::StrCat(absl::Hex(std::hash<std::string>()(SerializeJson(diagnostics))));
  if (id == previous_result_id) return MakeJsonObject({{"kind", "unchanged"}, {"resultId", id}});
  return MakeJsonObject({{"kind", "full"}, {"resultId", id}, {"items", std::move(diagnostics)}});
}

Json Publisher::ComputeDiagnostics(std::string_view uri) {
  // A document with another scheme, such as `git:` in a diff view, is one file of a module whose
  // other files are not available. Checking it alone would report false errors.
  if (!ConvertUriToPath(uri) && !uri.starts_with("untitled:")) return Json::array();
  const std::optional<FileHandle> file = session_.FindFile(uri);
  return file ? ComputeDiagnostics(*file) : Json::array();
}

Json Publisher::ComputeDiagnostics(const FileHandle& file) {
  if (file.state->project->IsExcluded(file.path)) return Json::array();
  Report report = file.workspace().CheckFile(file.path);
  std::vector<Diagnostic> diagnostics;
  for (Diagnostic& diagnostic : report.diagnostics) {
    if (RelocateToFile(diagnostic, *file.workspace().Source(file.path))) {
      diagnostics.push_back(std::move(diagnostic));
    }
  }
  return ConvertDiagnostics(*file.state, std::move(diagnostics));
}

Json Publisher::ConvertDiagnostics(const ProjectState& state, std::vector<Diagnostic> diagnostics) {
  LocationConverter converter(session_, state, client_.encoding);
  return MakeJsonArray(LimitDiagnostics(std::move(diagnostics)),
                       [&](const Diagnostic& each) { return MakeLspDiagnostic(each, converter); });
}

}  // namespace derivcheck::lsp
