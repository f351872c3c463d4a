#include "tools/lsp/session.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "diagnostics/render/uri.h"
#include "project/config.h"
#include "project/disk.h"
#include "project/package.h"
#include "project/walk.h"

namespace derivcheck::lsp {
namespace {

std::optional<DiskPath> GetDiskPath(std::string_view uri) {
  const std::optional<std::string> path = ConvertUriToPath(uri);
  if (!path) return std::nullopt;
  return DiskPath() / *path;
}

// Returns the path of the file in `workspace`, which a symbolic link or `..` can make different
// from `path`.
std::optional<std::string> FindWorkspacePath(const Workspace& workspace, const DiskPath& path) {
  if (workspace.Source(path.spelling) != nullptr) return path.spelling;
  const FileInfo info = GetFileInfo(path.c_str());
  for (std::string& other : workspace.AllFiles()) {
    if (!other.ends_with(path.name())) continue;
    const bool is_same = info.kind == FileKind::kFile
                             ? GetFileInfo(other.c_str()).id == info.id
                             : (DiskPath() / other).absolute == path.absolute;
    if (is_same) return std::move(other);
  }
  return std::nullopt;
}

}  // namespace

void Session::AddWorkspaceFolder(std::string_view uri) {
  if (std::optional<DiskPath> path = GetDiskPath(uri))
    workspace_folders_.push_back(*std::move(path));
  ClearProjects();
}

void Session::RemoveWorkspaceFolder(std::string_view uri) {
  const std::optional<DiskPath> path = GetDiskPath(uri);
  std::erase_if(workspace_folders_, [&](const DiskPath& directory) {
    return path && directory.absolute == path->absolute;
  });
  ClearProjects();
}

void Session::ClearProjects() {
  states_.clear();
  for (auto& [uri, document] : documents_) document.state = nullptr;
}

void Session::ReloadAll() {
  for (auto& [key, state] : states_) state.must_reload = true;
  // A manifest may have been created or deleted.
  for (auto& [uri, document] : documents_) document.state = nullptr;
}

void Session::OpenDocument(std::string_view uri, int64_t version, std::string text) {
  Document& document = documents_[std::string(uri)];
  document = {std::string(uri), GetDiskPath(uri), version, std::move(text)};
  document.state = FindProject(uri, document.path);
  for (auto& [key, state] : states_) ApplyOverlay(state, document);
}

void Session::ChangeDocument(std::string_view uri, int64_t version, std::string text) {
  Document& document = documents_.find(uri)->second;
  document.version = version;
  document.text = std::move(text);
  for (auto& [key, state] : states_) {
    if (state.paths.contains(uri)) ApplyOverlay(state, document);
  }
}

void Session::CloseDocument(std::string_view uri) {
  const auto found = documents_.find(uri);
  if (found == documents_.end()) return;
  const bool is_file = found->second.path.has_value();
  const std::string key = std::move(documents_.extract(found).key());
  for (auto& [location, state] : states_) {
    const auto node = state.paths.extract(key);
    if (node && is_file) ReloadFile(state, node.mapped());
  }
}

void Session::ReloadFile(ProjectState& state, const std::string& path) {
  Workspace& workspace = state.project->workspace();
  absl::StatusOr<FileContents> contents = ReadFile(path);
  state.has_edits = true;
  // A file outside the package's targets is in the workspace only while it is open.
  const bool is_listed = std::ranges::binary_search(state.project->files(), path) ||
                         workspace.ModuleOf(path)->is_dependency;
  if (contents.ok() && is_listed) {
    workspace.SetFile(workspace.ModuleOf(path)->name, path, std::move(contents->text));
  } else {
    state.must_reload = true;
  }
}

bool Session::HandleDiskChange(std::string_view uri) {
  const std::optional<DiskPath> path = GetDiskPath(uri);
  if (!path) return false;
  const std::string_view location = path->absolute;
  if (absl::StrContains(location, "/.git/") ||
      (absl::StrContains(location, "/.build/") &&
       !absl::StrContains(location, "/.build/checkouts/"))) {
    return false;
  }
  const bool is_setting = path->name() == kConfigName || IsManifestName(path->name());
  const bool is_source = location.ends_with(".swift") || location.ends_with(".swiftinterface");
  // Creating or deleting a directory can add or remove source files.
  if (!is_setting && !is_source && GetFileInfo(path->c_str()).kind == FileKind::kFile) return false;
  bool is_known = false;
  for (auto& [key, state] : states_) {
    if (is_setting || !is_source || state.project == nullptr || state.must_reload) continue;
    const std::optional<std::string> name = FindWorkspacePath(state.project->workspace(), *path);
    if (!name) continue;
    is_known = true;
    if (FindDocumentByPath(state, *name) == nullptr) ReloadFile(state, *name);
  }
  if (!is_known) ReloadAll();
  return true;
}

const Document* Session::FindDocument(std::string_view uri) const {
  const auto found = documents_.find(uri);
  return found == documents_.end() ? nullptr : &found->second;
}

ProjectState* Session::FindProject(std::string_view uri, const std::optional<DiskPath>& path) {
  const auto get_or_create_state = [&](ProjectState::Kind kind, const DiskPath& root) {
    ProjectState& state = states_[root.absolute];
    state.kind = kind;
    state.root = root;
    return &state;
  };
  if (!path) return &states_[std::string(uri)];
  if (path->IsRoot()) return nullptr;
  const DiskPath* innermost = nullptr;
  for (DiskPath directory = path->GetParent();; directory = directory.GetParent()) {
    if (IsPackageRoot(directory))
      return get_or_create_state(ProjectState::Kind::kPackage, directory);
    const auto found =
        std::ranges::find(workspace_folders_, directory.absolute, &DiskPath::absolute);
    if (innermost == nullptr && found != workspace_folders_.end()) innermost = &*found;
    if (directory.IsRoot()) break;
  }
  return innermost != nullptr ? get_or_create_state(ProjectState::Kind::kDirectory, *innermost)
                              : get_or_create_state(ProjectState::Kind::kFile, *path);
}

absl::StatusOr<std::unique_ptr<Project>> Session::LoadProject(const ProjectState& state) const {
  Settings settings;
  absl::Status status;
  if (!state.root.spelling.empty()) {
    status = ApplyNearestConfig(
        state.kind == ProjectState::Kind::kFile ? state.root.GetParent() : state.root, settings);
  }
  for (const Assignment& assignment : settings_) {
    status.Update(
        ApplySetting(assignment, DiskPath() / DiskPath::GetWorkingDirectory().absolute, settings));
  }
  if (!status.ok()) return status;
  settings.options.is_incremental = true;

  Selection selection;
  if (state.kind == ProjectState::Kind::kPackage) {
    selection = {.package = state.root, .is_whole_package = true};
  } else if (state.kind == ProjectState::Kind::kDirectory &&
             GetFileInfo(state.root.c_str()).kind == FileKind::kDirectory) {
    absl::StatusOr<std::vector<DiskPath>> files =
        FindSwiftFiles(state.root, [](const DiskPath& inner) { return !IsPackageRoot(inner); });
    if (!files.ok()) return files.status();
    selection.directories.push_back(*std::move(files));
  } else if (!state.root.spelling.empty() &&
             GetFileInfo(state.root.c_str()).kind == FileKind::kFile) {
    selection.files.push_back(state.root);
  }
  return Project::Open(settings, selection);
}

void Session::UpdateProject(ProjectState& state) {
  if (!state.must_reload && !state.has_edits) return;
  const auto overlay_all = [&] {
    for (const auto& [uri, document] : documents_) ApplyOverlay(state, document);
  };
  absl::Status status;
  if (std::exchange(state.must_reload, false)) {
    state.paths.clear();
    state.project = nullptr;
    absl::StatusOr<std::unique_ptr<Project>> project = LoadProject(state);
    status = project.status();
    if (project.ok()) state.project = *std::move(project);
    overlay_all();
  }
  if (state.project != nullptr) {
    const size_t known = state.project->workspace().FileCount();
    status = state.project->LoadImports();
    if (state.project->workspace().FileCount() != known) overlay_all();
  }
  state.has_edits = false;
  if (!status.ok() && status.message() != state.failure) report_failure_(status.message());
  state.failure = status.message();
}

// Adds `document` to its own project, or replaces its text in another project that loaded the file.
void Session::ApplyOverlay(ProjectState& state, const Document& document) {
  if (state.project == nullptr || state.must_reload) return;
  Workspace& workspace = state.project->workspace();
  auto known = state.paths.find(document.uri);
  if (known == state.paths.end()) {
    std::optional<std::string> name;
    if (document.path) name = FindWorkspacePath(workspace, *document.path);
    if (!name && document.state != &state) return;
    if (!name) name = document.path ? document.path->spelling : document.uri;
    known = state.paths.emplace(document.uri, *std::move(name)).first;
  }
  const Module* module = workspace.ModuleOf(known->second);
  workspace.SetFile(module != nullptr
                        ? module->name
                        : state.project->GetModuleForPath(document.path.value_or(DiskPath())),
                    known->second, document.text);
  // An edit that keeps the checker is inside a body, so it adds no import.
  state.has_edits |= !workspace.HasChecker();
}

std::optional<FileHandle> Session::FindFile(std::string_view uri) {
  // Assign all documents first, so that a project is loaded with all of its unsaved files.
  for (auto& [key, document] : documents_) {
    if (document.state == nullptr) document.state = FindProject(key, document.path);
  }
  const auto open = documents_.find(uri);
  if (open == documents_.end()) {
    const std::optional<DiskPath> path = GetDiskPath(uri);
    ProjectState* state =
        path && path->absolute.ends_with(".swift") ? FindProject(uri, path) : nullptr;
    if (state == nullptr) return std::nullopt;
    UpdateProject(*state);
    std::optional<std::string> name;
    if (state->project != nullptr) name = FindWorkspacePath(state->project->workspace(), *path);
    if (!name) return std::nullopt;
    return FileHandle{state, *std::move(name)};
  }
  ProjectState* state = open->second.state;
  if (state == nullptr) return std::nullopt;
  UpdateProject(*state);
  const auto name = state->paths.find(uri);
  if (name == state->paths.end()) return std::nullopt;
  return FileHandle{state, name->second};
}

const Document* Session::FindDocumentByPath(const ProjectState& state,
                                            std::string_view path) const {
  for (const auto& [uri, name] : state.paths) {
    if (name == path) return FindDocument(uri);
  }
  return nullptr;
}

std::string Session::GetUri(const ProjectState& state, std::string_view path) const {
  const Document* document = FindDocumentByPath(state, path);
  return document != nullptr ? document->uri : ConvertPathToUri((DiskPath() / path).absolute);
}

std::vector<ProjectState*> Session::GetActiveProjects() {
  std::vector<ProjectState*> active;
  std::vector<const ProjectState*> in_use;
  for (const auto& [uri, document] : documents_) {
    const std::optional<FileHandle> file = FindFile(uri);
    in_use.push_back(document.state);
    if (file && std::ranges::count(active, file->state) == 0) active.push_back(file->state);
  }
  std::erase_if(states_,
                [&](const auto& entry) { return std::ranges::count(in_use, &entry.second) == 0; });
  return active;
}

}  // namespace derivcheck::lsp
