#ifndef DERIVCHECK_TOOLS_LSP_SESSION_H_
#define DERIVCHECK_TOOLS_LSP_SESSION_H_

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "project/project.h"

namespace derivcheck::lsp {

// A project and its open documents. The project is a package, a workspace folder without a
// manifest, or a single file outside both.
struct ProjectState {
  enum class Kind : uint8_t { kPackage, kDirectory, kFile };

  Kind kind = Kind::kFile;
  DiskPath root;                     // Empty for a document that is not a file.
  std::unique_ptr<Project> project;  // Null if it could not be read.
  std::string failure;               // The last error that was shown to the user.
  bool must_reload = true;
  bool has_edits = false;  // An edit may have added an import.
  // The workspace path of each open document in this project, by URI.
  std::map<std::string, std::string, std::less<>> paths;
};

struct Document {
  std::string uri;
  std::optional<DiskPath> path;
  int64_t version = 0;
  std::string text;
  ProjectState* state = nullptr;  // Resolved lazily.
};

// A file and the project that checks it.
struct FileHandle {
  ProjectState* state = nullptr;
  std::string path;

  Workspace& workspace() const { return state->project->workspace(); }
};

// The projects on disk, overlaid with the editor's unsaved documents. A project is loaded on the
// first request for one of its documents.
class Session {
 public:
  // `settings` are applied after each project's derivcheck.json.
  Session(std::vector<Assignment> settings, std::function<void(std::string_view)> report_failure)
      : settings_(std::move(settings)), report_failure_(std::move(report_failure)) {}

  void AddWorkspaceFolder(std::string_view uri);
  void RemoveWorkspaceFolder(std::string_view uri);

  void OpenDocument(std::string_view uri, int64_t version, std::string text);
  void ChangeDocument(std::string_view uri, int64_t version, std::string text);
  void CloseDocument(std::string_view uri);
  // Returns whether any result may have changed.
  bool HandleDiskChange(std::string_view uri);
  void ReloadAll();

  const std::map<std::string, Document, std::less<>>& documents() const { return documents_; }
  const Document* FindDocument(std::string_view uri) const;

  // Returns the up-to-date file, open or closed, or nullopt if `uri` is not a source file or its
  // project failed to load.
  std::optional<FileHandle> FindFile(std::string_view uri);
  // Returns the open document whose workspace path in `state` is `path`, or null.
  const Document* FindDocumentByPath(const ProjectState& state, std::string_view path) const;
  std::string GetUri(const ProjectState& state, std::string_view path) const;

  // Updates and returns the projects of the open documents, and unloads all others.
  std::vector<ProjectState*> GetActiveProjects();

 private:
  ProjectState* FindProject(std::string_view uri, const std::optional<DiskPath>& path);
  absl::StatusOr<std::unique_ptr<Project>> LoadProject(const ProjectState& state) const;
  void UpdateProject(ProjectState& state);
  void ApplyOverlay(ProjectState& state, const Document& document);
  void ReloadFile(ProjectState& state, const std::string& path);
  void ClearProjects();

  std::vector<Assignment> settings_;
  std::function<void(std::string_view)> report_failure_;
  std::vector<DiskPath> workspace_folders_;
  std::map<std::string, ProjectState, std::less<>>
      states_;  // Keyed by the root's absolute path, or by URI.
  std::map<std::string, Document, std::less<>> documents_;
};

}  // namespace derivcheck::lsp

#endif  // DERIVCHECK_TOOLS_LSP_SESSION_H_
