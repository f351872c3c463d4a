#include "project/project.h"

#include <algorithm>
#include <functional>
#include <iterator>

#include "absl/strings/match.h"
#include "project/disk.h"
#include "project/interfaces.h"
#include "project/module_list.h"
#include "project/package.h"
#include "project/untargeted_files.h"
#include "project/walk.h"
#include "service/parallel.h"

namespace derivcheck {
namespace {

// Reading this many files takes several times as long as starting a thread.
constexpr size_t kFilesPerThread = 32;

// The modules that every file imports implicitly.
constexpr std::string_view kImplicitImports[] = {"Swift", "_Concurrency", "_StringProcessing"};

bool IsExcludedFromModule(const ModuleSources& sources, std::string_view absolute_path) {
  return std::ranges::any_of(sources.excluded, [&](const std::string& excluded) {
    return IsWithin(absolute_path, excluded);
  });
}

absl::StatusOr<std::vector<ModuleSources>> GroupByName(const std::vector<NamedModule>& named) {
  std::map<std::string_view, std::string_view> names_by_path;
  std::map<std::string_view, std::vector<DiskPath>> roots;
  for (const auto& [name, path] : named) {
    const std::string_view first = names_by_path.emplace(path.absolute, name).first->second;
    if (first != name) {
      return absl::InvalidArgumentError(absl::StrCat(
          "'", path.c_str(), "' is given for both module '", first, "' and module '", name, "'"));
    }
    roots[name].push_back(path);
  }
  std::vector<ModuleSources> modules;
  modules.reserve(roots.size());
  for (auto& [name, paths] : roots) {
    modules.push_back({{std::string(name), std::string(kStandalonePackage)}, std::move(paths)});
  }
  return modules;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Project>> Project::Open(const Settings& settings,
                                                       const Selection& selection) {
  auto project = std::make_unique<Project>();
  project->overlay_ = selection.overlay;
  if (selection.package) project->build_settings_.package_root = selection.package->absolute;
  if (settings.toolchain) project->build_settings_.toolchain = settings.toolchain->absolute;
  for (const DiskPath& path : settings.import_paths)
    project->build_settings_.import_paths.emplace_back(path.absolute);
  absl::Status status = project->ApplyFilterSettings(settings);
  if (status.ok()) status = project->DeclareModules(settings, selection);
  if (status.ok()) status = project->LoadSelection(selection);
  if (status.ok()) status = project->LoadImports();
  if (!status.ok()) return status;
  project->has_selected_files_ = !project->files_.empty();
  std::erase_if(project->files_,
                [&](const std::string& path) { return project->IsExcluded(path); });
  std::ranges::sort(project->files_);
  project->RemoveIrrelevantManifestNotes();
  return project;
}

absl::Status Project::ApplyFilterSettings(const Settings& settings) {
  excluded_paths_ = settings.excluded_paths;
  path_ignores_ = settings.path_ignores;
  if (settings.baseline) {
    absl::StatusOr<Baseline> baseline =
        Baseline::Load(*settings.baseline, settings.may_create_baseline);
    if (!baseline.ok()) return baseline.status();
    baseline_ = *std::move(baseline);
  }
  Options options = settings.options;
  options.is_suppressed = std::bind_front(&Project::IsSuppressed, this);
  workspace_.SetOptions(std::move(options));
  return absl::OkStatus();
}

bool Project::IsExcluded(std::string_view path) const {
  if (excluded_paths_.empty()) return false;
  const DiskPath file = working_directory_ / path;
  return std::ranges::any_of(excluded_paths_,
                             [&](const PathPattern& pattern) { return pattern.Matches(file); });
}

bool Project::IsSuppressed(const Diagnostic& diagnostic, const ParsedFile* file) {
  for (const auto& [pattern, codes] : path_ignores_) {
    if (std::ranges::count(codes, diagnostic.code) > 0 &&
        pattern.Matches(working_directory_ / diagnostic.location.file->path()))
      return true;
  }
  if (!baseline_) return false;
  if (is_updating_baseline_) baseline_->Add(diagnostic, file);
  return is_updating_baseline_ || baseline_->Contains(diagnostic, file);
}

absl::StatusOr<Report> Project::UpdateBaseline() {
  if (!baseline_)
    return absl::InvalidArgumentError("--update-baseline requires the 'baseline' setting");
  std::vector<std::string> paths = files_;
  if (!manifest_diagnostics_.empty()) paths.push_back(manifest_->path());
  baseline_->RemoveFiles(paths);
  is_updating_baseline_ = true;
  Report report = Check();
  is_updating_baseline_ = false;
  if (absl::Status status = baseline_->Save(); !status.ok()) return status;
  return report;
}

std::vector<std::string> Project::GetFixableFiles() const {
  std::vector<std::string> paths;
  std::ranges::set_difference(files_, read_only_files_, std::back_inserter(paths));
  return paths;
}

void Project::RestrictToFiles(const std::set<FileId>& ids) {
  const auto is_unlisted = [&](const std::string& path) {
    return !ids.contains(GetFileInfo(path.c_str()).id);
  };
  std::erase_if(files_, is_unlisted);
  if (manifest_ != nullptr && is_unlisted(manifest_->path())) manifest_diagnostics_.clear();
}

// An attribute in a file that the assumptions exclude is reported as `outside-targets` instead.
void Project::RemoveIrrelevantManifestNotes() {
  const auto uses_differentiation = [this](const std::string& path) {
    const ParsedFile& file = *workspace_.Parsed(path);
    return !file.attributed_decls.empty() || !file.type_attributes.empty();
  };
  if (manifest_diagnostics_.empty() || std::ranges::any_of(files_, uses_differentiation)) return;
  std::erase_if(manifest_diagnostics_, [](const Diagnostic& diagnostic) {
    return diagnostic.code == Code::kManifestComputed;
  });
}

absl::Status Project::DeclareModules(const Settings& settings, const Selection& selection) {
  absl::StatusOr<std::vector<ModuleSources>> named = GroupByName(settings.modules);
  if (!named.ok()) return named.status();
  for (ModuleSources& sources : *named) DeclareModule(std::move(sources))->is_named = true;

  if (selection.module_list) {
    absl::StatusOr<std::vector<ModuleSources>> listed =
        ReadModuleList(*selection.module_list, workspace_.ConditionsOf({}));
    if (!listed.ok()) return listed.status();
    for (ModuleSources& sources : *listed) {
      const bool is_reported = !sources.module.is_dependency;
      Entry* entry = DeclareModule(std::move(sources));
      entry->is_reported |= is_reported;
      entry->is_listed = true;
    }
  }

  if (selection.package) {
    absl::StatusOr<Package> package =
        ReadPackage(*selection.package, workspace_.ConditionsOf({}), settings.scratch_path);
    if (!package.ok()) return package.status();
    for (ModuleSources& sources : package->modules) {
      const bool is_reported = selection.is_whole_package && !sources.module.is_dependency;
      DeclareModule(std::move(sources))->is_reported |= is_reported;
    }
    manifest_ = std::move(package->manifest);
    if (selection.is_whole_package) manifest_diagnostics_ = std::move(package->diagnostics);
  }

  absl::StatusOr<std::vector<ModuleSources>> interfaces = FindInterfaces(settings);
  if (!interfaces.ok()) return interfaces.status();
  for (ModuleSources& sources : *interfaces) DeclareModule(std::move(sources));

  while (entries_.contains(standalone_module_)) standalone_module_ += '_';
  return absl::OkStatus();
}

// If a module of that name is already declared, it takes precedence.
Project::Entry* Project::DeclareModule(ModuleSources sources) {
  const auto [position, is_new] = entries_.try_emplace(sources.module.name);
  Entry& entry = position->second;
  if (!is_new) return &entry;
  entry.sources = std::move(sources);
  workspace_.SetModule(entry.sources.module);
  for (const DiskPath& root : entry.sources.roots) roots_.emplace(root.absolute, &entry);
  return &entry;
}

Project::Entry* Project::FindOwner(std::string_view absolute_path) const {
  for (std::string_view root = absolute_path;; root = GetParentDirectory(root)) {
    const auto [first, last] = roots_.equal_range(root);
    for (auto candidate = first; candidate != last; ++candidate) {
      if (!IsExcludedFromModule(candidate->second->sources, absolute_path))
        return candidate->second;
    }
    if (root.empty()) return nullptr;
  }
}

const std::string& Project::GetModuleForPath(const DiskPath& path) const {
  const Entry* owner = FindOwner(path.absolute);
  return owner ? owner->sources.module.name : standalone_module_;
}

absl::Status Project::LoadSelection(const Selection& selection) {
  const auto has_owner = [&](const DiskPath& file) { return FindOwner(file.absolute) != nullptr; };
  for (const DiskPath& file : selection.files) unread_selection_.emplace(file.absolute, file);
  for (const std::vector<DiskPath>& directory : selection.directories) {
    const bool includes_all_files =
        !selection.package || std::ranges::none_of(directory, has_owner);
    for (const DiskPath& file : directory) {
      if (includes_all_files || has_owner(file)) unread_selection_.emplace(file.absolute, file);
    }
  }

  std::set<const Entry*> owners;
  for (const auto& [absolute_path, file] : unread_selection_)
    owners.insert(FindOwner(absolute_path));
  const bool selects_named_module_files =
      std::ranges::any_of(owners, [](const Entry* owner) { return owner && owner->is_named; });
  const bool selects_only_modules = !selection.package && !selection.module_list &&
                                    selection.files.empty() && selection.directories.empty();
  // Hidden directories such as .build contain other packages' code.
  const auto is_part_of_package = [&](std::string_view root) {
    return selection.is_whole_package && IsWithin(root, selection.package->absolute) &&
           !absl::StrContains(root.substr(selection.package->absolute.size()), "/.");
  };
  for (auto& [name, entry] : entries_) {
    entry.is_reported |= entry.is_named && is_part_of_package(entry.sources.roots[0].absolute);
    if (!entry.is_reported && !selects_named_module_files && selection.modules.contains(name)) {
      entry.is_reported = true;
      // Next to other paths, a module from the command line only supplies an import.
      entry.is_read_only = !selects_only_modules;
    }
    if (!entry.is_reported && !owners.contains(&entry)) continue;
    if (absl::Status status = LoadModule(entry); !status.ok()) return status;
  }

  std::vector<DiskPath> standalone_files;
  standalone_files.reserve(unread_selection_.size());
  for (const auto& [absolute_path, file] : unread_selection_) standalone_files.push_back(file);
  if (standalone_files.empty()) return absl::OkStatus();
  Entry standalone_entry{.sources = {{standalone_module_, std::string(kStandalonePackage)}},
                         .is_reported = true};
  return ReadModuleFiles(standalone_entry, std::move(standalone_files));
}

void Project::DiagnoseUntargetedFiles(const Selection& selection) {
  if (manifest_ == nullptr) return;
  // Files that a target excludes are intentionally unchecked.
  const auto is_in_target = [&](const DiskPath& path) {
    for (std::string_view root = path.absolute;; root = GetParentDirectory(root)) {
      if (roots_.contains(root)) return true;
      if (root.empty()) return IsManifestName(path.name());
    }
  };
  std::vector<DiskPath> untargeted_files;
  if (selection.is_whole_package) {
    untargeted_files = FindFilesOutsideTargets(*selection.package, is_in_target);
  } else {
    for (const std::vector<DiskPath>& directory : selection.directories)
      std::ranges::remove_copy_if(directory, std::back_inserter(untargeted_files), is_in_target);
  }
  std::erase_if(untargeted_files, [&](const DiskPath& path) {
    return workspace_.Source(path.spelling) != nullptr || IsExcluded(path.spelling);
  });
  if (std::optional<Diagnostic> note = DiagnoseFilesOutsideTargets(*manifest_, untargeted_files))
    manifest_diagnostics_.push_back(*std::move(note));
}

absl::Status Project::LoadImports() {
  const auto is_pending = [](const auto& pair) { return !pair.second.is_loaded; };
  if (std::ranges::none_of(entries_, is_pending)) return absl::OkStatus();
  std::set<std::string> imports = workspace_.Imports();
  for (const std::string_view name : kImplicitImports) imports.emplace(name);
  // Each round searches only the files of the previous one, so an import chain takes linear time.
  while (!imports.empty()) {
    recently_read_files_.clear();
    for (const std::string& name : imports) {
      const auto found = entries_.find(name);
      if (found == entries_.end() || found->second.is_loaded) continue;
      if (absl::Status status = LoadModule(found->second); !status.ok()) return status;
    }
    imports = workspace_.CollectImports(recently_read_files_);
  }
  return absl::OkStatus();
}

absl::Status Project::LoadModule(Entry& entry) {
  entry.is_loaded = true;
  ModuleSources& sources = entry.sources;
  std::vector<DiskPath> paths;
  for (const DiskPath& root : sources.roots) {
    absl::StatusOr<std::vector<DiskPath>> found =
        FindSwiftFiles(root, [&](const DiskPath& directory) {
          return !IsExcludedFromModule(sources, directory.absolute);
        });
    if (!found.ok()) return found.status();
    if (found->empty() && entry.is_named) {
      return absl::NotFoundError(absl::StrCat("no Swift files in '", root.c_str(),
                                              "', for module '", sources.module.name, "'"));
    }
    for (DiskPath& path : *found) {
      // A nested module takes its files from the enclosing one. A dependency does not, because they
      // would then go unchecked, and a module list is exact.
      const Entry* owner = FindOwner(path.absolute);
      if (owner == &entry || entry.is_listed ||
          (owner != nullptr && owner->sources.module.is_dependency)) {
        paths.push_back(std::move(path));
      }
    }
  }
  if (overlay_ && FindOwner(overlay_->path.absolute) == &entry &&
      std::ranges::count(paths, overlay_->path.absolute, &DiskPath::absolute) == 0) {
    paths.push_back(overlay_->path);
  }
  return ReadModuleFiles(entry, std::move(paths));
}

absl::StatusOr<FileContents> Project::ReadSourceFile(const DiskPath& path) const {
  if (!overlay_ || overlay_->path.absolute != path.absolute) return ReadFile(path.spelling);
  return FileContents{overlay_->text, GetFileInfo(path.c_str()).id};
}

absl::Status Project::ReadModuleFiles(Entry& entry, std::vector<DiskPath> paths) {
  Module& module = entry.sources.module;
  // Selected files keep the user's spelling, and take precedence if a file has several names.
  const auto others = std::ranges::stable_partition(
      paths, [&](const DiskPath& path) { return unread_selection_.contains(path.absolute); });
  const size_t selected = paths.size() - others.size();
  for (DiskPath& path : std::span(paths).first(selected)) {
    if (auto node = unread_selection_.extract(path.absolute)) path = std::move(node.mapped());
  }

  std::vector<absl::StatusOr<FileContents>> contents(paths.size());
  ParallelFor(paths.size(),
              ChooseThreadCount(workspace_.options().jobs, paths.size() / kFilesPerThread),
              [&](size_t index) { contents[index] = ReadSourceFile(paths[index]); });

  std::set<FileId> seen;
  for (size_t i = 0; i < paths.size(); ++i) {
    if (!contents[i].ok()) return contents[i].status();
    if (!seen.insert(contents[i]->id).second) continue;
    std::string& path = paths[i].spelling;
    // A workspace path belongs to one module, so a shared file gets an equivalent path in the next.
    while (workspace_.ModuleOf(path) != nullptr && workspace_.ModuleOf(path)->name != module.name) {
      path.insert(path.rfind('/') + 1, "./");
    }
    if (path.ends_with(".swiftinterface")) ReadInterfaceHeader(contents[i]->text, module);
    workspace_.SetFile(module.name, path, std::move(contents[i]->text));
    recently_read_files_.push_back(path);
    if (entry.is_reported || i < selected) files_.push_back(path);
    if (entry.is_read_only && i >= selected) read_only_files_.insert(path);
  }
  workspace_.SetModule(module);
  return absl::OkStatus();
}

}  // namespace derivcheck
