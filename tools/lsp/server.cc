#include "tools/lsp/server.h"

#include <algorithm>

#include "diagnostics/render/uri.h"
#include "project/config.h"
#include "project/package.h"
#include "tools/lsp/code_actions.h"

namespace derivcheck::lsp {
namespace {

// Returns the request id at `path`, or null if it is neither an integer nor a string.
Json GetRequestId(const JsonInput& message, std::string_view path) {
  if (const std::optional<int64_t> number = GetInteger(message, path)) return *number;
  if (const std::optional<std::string_view> text = GetString(message, path)) return *text;
  return nullptr;
}

std::string GetUri(const JsonInput& object) {
  return std::string(GetString(object, "uri").value_or(""));
}

std::string GetDocumentUri(const JsonInput& params) {
  return GetUri(GetMember(params, "textDocument"));
}

absl::Status MakeMissingMemberError(std::string_view member) {
  return absl::InvalidArgumentError(absl::StrCat("'", member, "' is missing or malformed"));
}

bool IsSettingsFile(std::string_view uri) {
  const DiskPath path = DiskPath() / ConvertUriToPath(uri).value_or("/");
  return path.name() == kConfigName ||
         (IsManifestName(path.name()) && IsPackageRoot(path.GetParent()));
}

Json MakeServerCapabilities(const ClientCapabilities& client) {
  constexpr int kIncrementalSync = 2;
  Json capabilities = MakeJsonObject({
      {"positionEncoding", client.encoding == Encoding::kUtf8 ? "utf-8" : "utf-16"},
      {"textDocumentSync",
       MakeJsonObject({{"openClose", true}, {"change", kIncrementalSync}, {"save", true}})},
      {"diagnosticProvider", MakeJsonObject({{"identifier", "derivcheck"},
                                             {"interFileDependencies", true},
                                             {"workspaceDiagnostics", false}})},
      {"workspace",
       MakeJsonObject({{"workspaceFolders",
                        MakeJsonObject({{"supported", true}, {"changeNotifications", true}})}})},
  });
  AppendFeatureCapabilities(capabilities, client);
  return capabilities;
}

}  // namespace

Server::Server(std::vector<Assignment> settings, std::string_view version,
               std::function<void(std::string_view)> write)
    : version_(version),
      channel_(std::move(write)),
      session_(std::move(settings), [this](std::string_view failure) {
        LogError("window/showMessage",
                 absl::StrCat("derivcheck cannot read the project: ", failure));
      }) {}

void Server::LogError(std::string_view method, std::string_view message) const {
  constexpr int kErrorMessage = 1;
  channel_.SendNotification(method,
                            MakeJsonObject({{"type", kErrorMessage}, {"message", message}}));
}

void Server::Receive(std::string_view bytes) {
  reader_.Append(bytes);
  while (const std::optional<absl::StatusOr<std::string_view>> frame = reader_.Next()) {
    if (frame->ok()) {
      EnqueueMessage(**frame);
    } else {
      channel_.SendError(nullptr, ErrorCode::kParseError, frame->status().message());
    }
  }
}

void Server::EnqueueMessage(std::string_view content) {
  absl::StatusOr<JsonInput> message = ParseJson(content);
  if (!message.ok())
    return channel_.SendError(nullptr, ErrorCode::kParseError, message.status().message());
  Json id = GetRequestId(*message, "id");
  const std::optional<std::string_view> method = GetString(*message, "method");
  const bool is_response = message->contains("result") || message->contains("error");
  if (!method && is_response) return;
  if (!method || (id.is_null() && !GetMember(*message, "id").is_null())) {
    return channel_.SendError(id, ErrorCode::kInvalidRequest,
                              "expected an object with a 'method', and an 'id' that is absent, an "
                              "integer or a string");
  }
  if (method == "$/cancelRequest" && id.is_null())
    return CancelRequest(GetRequestId(*message, "params.id"));
  queue_.push_back({*std::move(message), std::move(id)});
}

void Server::CancelRequest(const Json& id) {
  const auto found = std::ranges::find(queue_, id, &Message::id);
  if (id.is_null() || found == queue_.end()) return;
  queue_.erase(found);
  channel_.SendError(id, ErrorCode::kRequestCancelled, "the request was cancelled");
}

Server::Activity Server::activity() const {
  if (has_exited_) return Activity::kExited;
  if (!queue_.empty()) return Activity::kUrgent;
  if (phase_ != Phase::kRunning || !publisher_.HasPendingWork()) return Activity::kIdle;
  return publisher_.HasPendingDocuments() ? Activity::kUrgent : Activity::kBackground;
}

void Server::Step() {
  if (queue_.empty()) return publisher_.RunStep();
  const Message& message = queue_.front();
  const std::string_view method = *GetString(message.content, "method");
  // Edits that arrived before the shutdown request still get their diagnostics.
  if (method == "shutdown" && phase_ == Phase::kRunning && publisher_.HasPendingDocuments()) {
    return publisher_.RunStep();
  }
  const JsonInput& params = GetMember(message.content, "params");
  if (!message.id.is_null()) {
    HandleRequest(message.id, method, params);
  } else if (method == "exit") {
    has_exited_ = true;
  } else if (phase_ == Phase::kRunning) {
    const absl::Status status = HandleNotification(method, params);
    if (!status.ok()) LogError("window/logMessage", absl::StrCat(method, ": ", status.message()));
  }
  queue_.pop_front();
}

void Server::HandleRequest(const Json& id, std::string_view method, const JsonInput& params) {
  const auto reject = [&](ErrorCode code, std::string_view reason) {
    channel_.SendError(id, code, reason);
  };
  if (phase_ == Phase::kStarting) {
    if (method == "initialize") return channel_.SendResult(id, Initialize(params));
    return reject(ErrorCode::kServerNotInitialized, "'initialize' must be the first request");
  }
  if (phase_ == Phase::kShutDown)
    return reject(ErrorCode::kInvalidRequest, "the server is shut down");
  if (method == "initialize")
    return reject(ErrorCode::kInvalidRequest, "the server is already initialized");
  if (method == "shutdown") {
    phase_ = Phase::kShutDown;
    return channel_.SendResult(id, nullptr);
  }
  if (method == "workspace/executeCommand") return ExecuteCommand(id, params);
  const Feature* feature = FindFeature(method);
  if (feature == nullptr && method != "textDocument/diagnostic") {
    return reject(ErrorCode::kMethodNotFound, absl::StrCat("unknown method '", method, "'"));
  }
  const std::string uri = GetDocumentUri(params);
  if (uri.empty()) {
    return reject(ErrorCode::kInvalidParams, MakeMissingMemberError("textDocument.uri").message());
  }
  if (feature != nullptr) return HandleFeatureRequest(id, *feature, params);
  channel_.SendResult(
      id, publisher_.PullDiagnostics(uri, GetString(params, "previousResultId").value_or("")));
}

void Server::HandleFeatureRequest(const Json& id, const Feature& feature, const JsonInput& params) {
  const std::optional<FileHandle> file = session_.FindFile(GetDocumentUri(params));
  if (!file) return channel_.SendResult(id, nullptr);
  const SourceFile& source = *file->workspace().Source(file->path);
  const bool takes_range = feature.argument == Feature::Argument::kRange;
  const std::string_view key = takes_range ? "range" : "position";
  std::optional<Span> span;
  if (takes_range) {
    span = ParseRange(source, GetMember(params, key), client_.encoding);
  } else if (const auto offset = ParsePosition(source, GetMember(params, key), client_.encoding)) {
    span = {*offset, *offset};
  }
  if (!span)
    return channel_.SendError(id, ErrorCode::kInvalidParams, MakeMissingMemberError(key).message());
  LocationConverter converter(session_, *file->state, client_.encoding);
  channel_.SendResult(id, feature.handle({*file, params, *span, client_, converter}));
}

void Server::ExecuteCommand(const Json& id, const JsonInput& params) {
  const std::span<const JsonInput> arguments = GetElements(params, "arguments");
  if (GetString(params, "command") != kApplyEditCommand || arguments.size() != 1) {
    return channel_.SendError(
        id, ErrorCode::kInvalidParams,
        absl::StrCat("expected the command '", kApplyEditCommand, "' with one argument"));
  }
  channel_.SendRequest("workspace/applyEdit", MakeJsonObject({{"edit", Json(arguments[0])}}));
  channel_.SendResult(id, nullptr);
}

Json Server::Initialize(const JsonInput& params) {
  phase_ = Phase::kRunning;
  client_ = ParseClientCapabilities(GetMember(params, "capabilities"));
  const std::span<const JsonInput> roots = GetElements(params, "workspaceFolders");
  for (const JsonInput& root : roots) session_.AddWorkspaceFolder(GetUri(root));
  if (roots.empty()) {
    const std::string root_path_uri = ConvertPathToUri(GetString(params, "rootPath").value_or(""));
    session_.AddWorkspaceFolder(GetString(params, "rootUri").value_or(root_path_uri));
  }
  return MakeJsonObject(
      {{"capabilities", MakeServerCapabilities(client_)},
       {"serverInfo", MakeJsonObject({{"name", "derivcheck"}, {"version", version_}})}});
}

void Server::RegisterFileWatchers() {
  // When a directory is deleted, clients report only the directory and not its files.
  constexpr int kDeleteEvents = 4;
  Json watchers = Json::array({
      MakeJsonObject({{"globPattern", "**/*.{swift,swiftinterface}"}}),
      MakeJsonObject({{"globPattern", absl::StrCat("**/", kConfigName)}}),
      MakeJsonObject({{"globPattern", "**/*"}, {"kind", kDeleteEvents}}),
  });
  Json registration =
      MakeJsonObject({{"id", "files"},
                      {"method", "workspace/didChangeWatchedFiles"},
                      {"registerOptions", MakeJsonObject({{"watchers", std::move(watchers)}})}});
  channel_.SendRequest("client/registerCapability",
                       MakeJsonObject({{"registrations", Json::array({std::move(registration)})}}));
}

absl::Status Server::HandleNotification(std::string_view method, const JsonInput& params) {
  if (method.starts_with("textDocument/did")) return HandleDocumentNotification(method, params);
  if (method == "initialized" && client_.watches_files) {
    RegisterFileWatchers();
  } else if (method == "workspace/didChangeWatchedFiles") {
    bool affects_results = false;
    for (const JsonInput& change : GetElements(params, "changes")) {
      affects_results |= session_.HandleDiskChange(GetUri(change));
    }
    if (affects_results) publisher_.Invalidate();
  } else if (method == "workspace/didChangeWorkspaceFolders") {
    for (const JsonInput& root : GetElements(params, "event.removed"))
      session_.RemoveWorkspaceFolder(GetUri(root));
    for (const JsonInput& root : GetElements(params, "event.added"))
      session_.AddWorkspaceFolder(GetUri(root));
    publisher_.Invalidate();
  }
  return absl::OkStatus();
}

absl::Status Server::HandleDocumentNotification(std::string_view method, const JsonInput& params) {
  const std::string uri = GetDocumentUri(params);
  if (uri.empty()) return MakeMissingMemberError("textDocument.uri");
  // Settings files are read from disk, so their unsaved text is ignored.
  const bool is_source = !IsSettingsFile(uri);
  if (method == "textDocument/didChange")
    return is_source ? ChangeDocument(uri, params) : absl::OkStatus();
  const bool is_opened = method == "textDocument/didOpen";
  if (is_opened && is_source) {
    const std::optional<std::string_view> text = GetString(params, "textDocument.text");
    if (!text) return MakeMissingMemberError("textDocument.text");
    if (!uri.ends_with(".swift") && GetString(params, "textDocument.languageId") != "swift") {
      return absl::OkStatus();
    }
    session_.OpenDocument(uri, GetInteger(params, "textDocument.version").value_or(0),
                          std::string(*text));
  }
  if (method == "textDocument/didClose") {
    session_.CloseDocument(uri);
  } else if (!client_.watches_files || (!is_source && !is_opened)) {
    session_.ReloadAll();
  }
  publisher_.Invalidate(is_opened ? uri : "");
  return absl::OkStatus();
}

absl::Status Server::ChangeDocument(const std::string& uri, const JsonInput& params) {
  const Document* document = session_.FindDocument(uri);
  if (document == nullptr) return absl::FailedPreconditionError("the document is not open");
  if (!GetMember(params, "contentChanges").is_array())
    return MakeMissingMemberError("contentChanges");
  std::string text = document->text;
  for (const JsonInput& change : GetElements(params, "contentChanges")) {
    const std::optional<std::string_view> replacement = GetString(change, "text");
    std::optional<Span> span = Span{0, static_cast<uint32_t>(text.size())};
    if (const JsonInput& range = GetMember(change, "range"); !range.is_null()) {
      span = ParseRange(SourceFile("", SourceFile::Borrowed{text}), range, client_.encoding);
    }
    if (!replacement || !span) return MakeMissingMemberError("contentChanges");
    text.replace(span->begin, span->end - span->begin, *replacement);
  }
  if (text.size() < text.capacity() / 4) text.shrink_to_fit();
  session_.ChangeDocument(
      uri, GetInteger(params, "textDocument.version").value_or(document->version), std::move(text));
  publisher_.Invalidate(uri);
  return absl::OkStatus();
}

}  // namespace derivcheck::lsp
