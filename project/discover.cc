#include "project/discover.h"

#include <map>
#include <optional>

#include "project/config.h"
#include "project/disk.h"
#include "project/package.h"
#include "project/walk.h"

namespace derivcheck {
namespace {

// Groups paths by their enclosing package.
class PackageGrouper {
 public:
  struct Group {
    DiskPath directory;  // Where the search for derivcheck.json starts.
    Selection selection;
  };

  absl::Status Add(const DiskPath& path) {
    const FileInfo info = GetFileInfo(path.c_str());
    if (info.kind == FileKind::kMissing) return MakeIoError("read", path.c_str(), info.error);
    const bool is_directory = info.kind == FileKind::kDirectory;
    const DiskPath directory = is_directory ? path : path.GetParent();
    const std::optional<DiskPath> package = FindEnclosingPackage(directory);
    if (package && package->absolute == directory.absolute &&
        (is_directory || IsManifestName(path.name()))) {
      AddPackage(*package);
      return absl::OkStatus();
    }

    std::vector<DiskPath> nested;
    absl::StatusOr<std::vector<DiskPath>> files = FindSwiftFiles(path, [&](const DiskPath& inner) {
      if (!IsPackageRoot(inner)) return true;
      nested.push_back(inner);
      return false;
    });
    if (!files.ok()) return files.status();
    Selection& selection = GetOrCreateSelection(package, directory);
    if (is_directory) {
      selection.directories.push_back(*std::move(files));
    } else {
      selection.files.push_back(path);
    }
    for (const DiskPath& root : nested) AddPackage(root);
    return absl::OkStatus();
  }

  void AddOverlay(const FileOverlay& overlay) {
    const DiskPath directory = overlay.path.GetParent();
    Selection& selection = GetOrCreateSelection(FindEnclosingPackage(directory), directory);
    selection.files.push_back(overlay.path);
    selection.overlay = overlay;
  }

  void AddPackage(const DiskPath& root) {
    GetOrCreateSelection(root, root).is_whole_package = true;
  }

  Selection& GetOrCreateSelection(const std::optional<DiskPath>& package,
                                  const DiskPath& directory) {
    const FileId id = package ? GetFileInfo(package->c_str()).id : FileId();
    const auto [entry, is_new] = indices_.try_emplace(id, groups_.size());
    if (is_new) groups_.push_back({package.value_or(directory), {package}});
    return groups_[entry->second].selection;
  }

  std::vector<Group>& groups() { return groups_; }

 private:
  std::optional<DiskPath> FindEnclosingPackage(DiskPath directory) {
    for (;; directory = directory.GetParent()) {
      const auto [entry, is_new] = is_root_.try_emplace(directory.absolute);
      if (is_new) entry->second = IsPackageRoot(directory);
      if (entry->second) return directory;
      if (directory.IsRoot()) return std::nullopt;
    }
  }

  std::map<std::string, bool> is_root_;
  std::map<FileId, size_t> indices_;
  std::vector<Group> groups_;
};

absl::Status ApplyRequestedSettings(const ProjectRequest& request, const DiskPath& base,
                                    Settings& settings) {
  absl::Status status;
  for (const Assignment& assignment : request.settings) {
    status.Update(ApplySetting(assignment, base, settings));
  }
  return status;
}

}  // namespace

absl::Status ForEachProject(const ProjectRequest& request,
                            absl::FunctionRef<absl::Status(std::unique_ptr<Project>)> consume) {
  const DiskPath working_directory = DiskPath::GetWorkingDirectory();
  Settings requested;
  absl::Status status = ApplyRequestedSettings(request, working_directory, requested);
  if (!status.ok()) return status;

  PackageGrouper grouper;
  for (const std::string& path : request.paths) {
    status = path.empty() ? absl::InvalidArgumentError("a path is empty")
                          : grouper.Add(working_directory / path);
    if (!status.ok()) return status;
  }
  if (request.overlay) {
    grouper.AddOverlay(*request.overlay);
  } else if (!request.module_list.empty()) {
    if (!request.paths.empty()) return absl::InvalidArgumentError("--module-list takes no PATH");
    grouper.GetOrCreateSelection(std::nullopt, working_directory).module_list =
        working_directory / request.module_list;
  } else if (request.paths.empty()) {
    if (requested.modules.empty() || IsPackageRoot(working_directory)) {
      if (status = grouper.Add(working_directory); !status.ok()) return status;
    } else {
      grouper.GetOrCreateSelection(std::nullopt, working_directory);
    }
  }
  for (const NamedModule& module : requested.modules) {
    grouper.groups().front().selection.modules.insert(module.name);
  }

  for (const auto& [directory, selection] : grouper.groups()) {
    Settings settings{.may_create_baseline = request.may_create_baseline};
    if (!request.config.empty()) {
      status = ApplyConfigFile(working_directory / request.config, settings);
    } else if (!selection.module_list) {
      status = ApplyNearestConfig(directory, settings);
    }
    status.Update(ApplyRequestedSettings(request, working_directory, settings));
    if (!status.ok()) return status;
    absl::StatusOr<std::unique_ptr<Project>> project = Project::Open(settings, selection);
    if (!project.ok()) return project.status();
    (*project)->DiagnoseUntargetedFiles(selection);
    if (status = consume(*std::move(project)); !status.ok()) return status;
  }
  return absl::OkStatus();
}

absl::StatusOr<Projects> OpenProjects(const ProjectRequest& request) {
  Projects projects;
  absl::Status status = ForEachProject(request, [&](std::unique_ptr<Project> project) {
    projects.push_back(std::move(project));
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  return projects;
}

}  // namespace derivcheck
