#ifndef DERIVCHECK_PROJECT_PROJECT_H_
#define DERIVCHECK_PROJECT_PROJECT_H_

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "project/baseline.h"
#include "project/disk.h"
#include "project/module_sources.h"
#include "project/settings.h"
#include "service/workspace.h"

namespace derivcheck {

// Text that replaces the contents of a file, which need not exist.
struct FileOverlay {
  DiskPath path;
  std::string text;
};

// Specifies the files that one project checks.
struct Selection {
  std::optional<DiskPath> package;  // The root of the enclosing package.
  bool is_whole_package = false;
  std::vector<DiskPath> files;  // The files that were passed individually.
  // The files of each directory that was passed. In a package, files outside all targets are
  // checked only if the directory has no other files.
  std::vector<std::vector<DiskPath>> directories;
  // Checked in full, unless `files` or `directories` select part of a module from the settings.
  std::set<std::string> modules;
  std::optional<DiskPath> module_list;  // Its modules are checked, except dependencies.
  std::optional<FileOverlay> overlay;   // For one of `files`.
};

// The absolute paths that a compiler needs in order to build a project.
struct BuildSettings {
  std::optional<std::filesystem::path> package_root;
  std::optional<std::filesystem::path> toolchain;
  std::vector<std::filesystem::path> import_paths;
};

// A workspace that is loaded from disk: one package, or files outside any package. All modules are
// declared at the start, but a module's files are read only if it is checked or imported.
class Project {
 public:
  static absl::StatusOr<std::unique_ptr<Project>> Open(const Settings& settings,
                                                       const Selection& selection);

  Workspace& workspace() { return workspace_; }
  const BuildSettings& build_settings() const { return build_settings_; }
  // The sorted paths of the files to check.
  const std::vector<std::string>& files() const { return files_; }
  // Returns the subset of files() that fixes may edit.
  std::vector<std::string> GetFixableFiles() const;
  // Whether the selection contained any file, before exclusions.
  bool has_selected_files() const { return has_selected_files_; }
  bool IsExcluded(std::string_view path) const;
  // Removes the files, and the manifest diagnostics, whose files are not among `ids`.
  void RestrictToFiles(const std::set<FileId>& ids);

  // Checks files(), and includes the manifest diagnostics and `diagnostics`.
  Report Check(std::vector<Diagnostic> diagnostics = {}) {
    diagnostics.insert(diagnostics.end(), manifest_diagnostics_.begin(),
                       manifest_diagnostics_.end());
    return workspace_.Check(files_, std::move(diagnostics));
  }
  Report CheckManifest() { return workspace_.Check({}, manifest_diagnostics_); }
  // Replaces the baseline's entries for files() with their current warnings and notes, and saves
  // it. Returns what Check() would then report.
  absl::StatusOr<Report> UpdateBaseline();

  // Adds a note about files in the directories of `selection` that belong to no target.
  void DiagnoseUntargetedFiles(const Selection& selection);

  // Reads the modules that are imported but not yet loaded. Call this after an edit.
  absl::Status LoadImports();
  // Returns the module of a file at `path`, which need not exist.
  const std::string& GetModuleForPath(const DiskPath& path) const;

 private:
  struct Entry {
    ModuleSources sources;
    bool is_named = false;  // Defined by the settings.
    bool is_loaded = false;
    bool is_reported = false;
    bool is_listed = false;     // Defined by a module list.
    bool is_read_only = false;  // Fixes edit only those of its files that are selected by path.
  };

  absl::Status DeclareModules(const Settings& settings, const Selection& selection);
  void RemoveIrrelevantManifestNotes();
  Entry* DeclareModule(ModuleSources sources);
  // Returns the module with the innermost root that contains and does not exclude `path`, or null.
  Entry* FindOwner(std::string_view path) const;
  absl::Status LoadSelection(const Selection& selection);
  absl::Status LoadModule(Entry& entry);
  absl::Status ReadModuleFiles(Entry& entry, std::vector<DiskPath> paths);
  absl::StatusOr<FileContents> ReadSourceFile(const DiskPath& path) const;
  absl::Status ApplyFilterSettings(const Settings& settings);
  bool IsSuppressed(const Diagnostic& diagnostic, const ParsedFile* file);

  Workspace workspace_;
  BuildSettings build_settings_;
  std::map<std::string, Entry, std::less<>> entries_;
  std::multimap<std::string, Entry*, std::less<>> roots_;  // Keyed by absolute path.
  std::map<std::string, DiskPath> unread_selection_;       // Keyed by absolute path.
  std::string standalone_module_ = "main";        // The module of files that belong to no other.
  std::vector<std::string> recently_read_files_;  // Since the last round of LoadImports().
  std::vector<std::string> files_;
  std::set<std::string> read_only_files_;
  bool has_selected_files_ = false;
  std::optional<FileOverlay> overlay_;

  DiskPath working_directory_ = DiskPath::GetWorkingDirectory();
  std::vector<PathPattern> excluded_paths_;
  std::vector<PathIgnore> path_ignores_;
  std::optional<Baseline> baseline_;
  bool is_updating_baseline_ = false;

  std::unique_ptr<SourceFile> manifest_;
  std::vector<Diagnostic> manifest_diagnostics_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_PROJECT_H_
