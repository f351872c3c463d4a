#include "project/package.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "project/disk.h"
#include "project/package_graph.h"
#include "project/package_layout.h"
#include "stdlib/library.h"

namespace derivcheck {
namespace {

std::string GetModuleName(std::string target) {
  std::ranges::replace_if(
      target, [](char c) { return !absl::ascii_isalnum(c) && (c & 0x80) == 0; }, '_');
  if (absl::ascii_isdigit(target[0])) target[0] = '_';
  return target;
}

void SetUnknownFlagReason(Location location, UnknownFlags& unknown_flags) {
  if (!unknown_flags.reason.empty()) return;
  const Position position = location.file->GetPosition(location.span.begin);
  unknown_flags.reason = absl::StrCat("the value at ", location.file->path(), ":", position.line,
                                      ":", position.column, " cannot be evaluated");
}

// `inactive_flags` receives the flags that the manifest defines only for another build.
Module MakeTargetModule(const ManifestTarget& target, const PackageNode& package,
                        const Conditions& conditions,
                        std::vector<std::string>* inactive_flags = nullptr) {
  Module module{.name = GetModuleName(target.name),
                .package = package.root.absolute + "/",
                .language_mode = package.manifest.language_mode,
                .is_incomplete = target.uses_plugins};
  UnknownFlags& unknown = module.unknown_flags;
  if (const std::optional<Span> span = target.unknown_setting_span) {
    unknown.includes_any = true;
    SetUnknownFlagReason({package.source.get(), *span}, unknown);
  }
  for (const auto& [trait, implied] : package.manifest.traits) {
    if (trait == kDefaultTraits) continue;
    if (package.enabled_traits.contains(trait)) {
      module.flags.push_back(trait);
    } else if (package.unknown_trait_location) {
      unknown.names.push_back(trait);
      SetUnknownFlagReason(*package.unknown_trait_location, unknown);
    }
  }
  if (package.manifest.unknown_trait_span) {
    unknown.includes_any = true;
    SetUnknownFlagReason(*package.unknown_trait_location, unknown);
  }
  module.flags.emplace_back("SWIFT_PACKAGE");
  if (!conditions.is_release) module.flags.emplace_back("DEBUG");

  for (const auto& [flag, condition] : target.flags) {
    const std::optional<bool> is_defined = EvaluateCondition(condition, package);
    if (!is_defined) {
      unknown.names.push_back(flag);
      SetUnknownFlagReason(condition.unknown_span
                               ? Location{package.source.get(), *condition.unknown_span}
                               : *package.unknown_trait_location,
                           unknown);
    } else if (*is_defined) {
      module.flags.push_back(flag);
    } else if (inactive_flags != nullptr) {
      inactive_flags->push_back(flag);
    }
  }
  for (const auto& [mode, condition] : target.language_modes) {
    if (EvaluateCondition(condition, package) == true) module.language_mode = mode;
  }
  return module;
}

// Returns false if `directory` does not exist.
bool AddSourceRoots(const ManifestTarget& target, const DiskPath& directory,
                    ModuleSources& sources) {
  if (GetFileInfo(directory.c_str()).kind != FileKind::kDirectory) return false;
  for (const std::string& path : target.sources.value_or(std::vector<std::string>{"."})) {
    DiskPath source = directory / path;
    // SwiftPM skips a path that does not exist.
    const FileKind kind = GetFileInfo(source.c_str()).kind;
    if (kind == FileKind::kDirectory || (kind == FileKind::kFile && path.ends_with(".swift"))) {
      sources.roots.push_back(std::move(source));
    }
  }
  for (const std::string& path : target.excluded)
    sources.excluded.push_back((directory / path).absolute);
  return true;
}

void AddTargetModules(const PackageNode& node, bool is_dependency, const Conditions& conditions,
                      Package& package) {
  for (size_t index = 0; index < node.usages.size(); ++index) {
    const ManifestTarget& target = node.manifest.targets[index];
    const TargetUsage& usage = node.usages[index];
    // A package that replaces an embedded module has the same declarations.
    if (!usage.is_built || (is_dependency && stdlib::FindModule(target.name) != nullptr)) continue;

    ModuleSources sources{MakeTargetModule(target, node, conditions)};
    Module& module = sources.module;
    module.is_dependency = is_dependency;
    module.has_unfetched_dependencies = usage.has_unfetched_dependencies;
    module.module_aliases = usage.module_aliases;
    if (const auto alias = usage.module_aliases.find(module.name);
        alias != usage.module_aliases.end()) {
      module.name = alias->second;
    }
    if (target.kind != ManifestTarget::Kind::kPrebuilt) {
      const DiskPath directory = FindTargetDirectory(target, node.manifest, node.root);
      if (!AddSourceRoots(target, directory, sources)) {
        if (!is_dependency && !target.has_unknown_path) {
          package.diagnostics.push_back(Diagnose<Code::kTargetNotFound>(
              {node.source.get(), target.name_span}, target.name, directory.spelling));
        }
        continue;
      }
      sources.excluded.push_back((node.root / kManifestName).absolute);
    }
    package.modules.push_back(std::move(sources));
  }
}

}  // namespace

bool IsManifestName(std::string_view name) {
  return name == kManifestName ||
         (name.starts_with(kManifestVariantPrefix) && name.ends_with(".swift"));
}

bool IsPackageRoot(const DiskPath& directory) {
  const DiskPath path = directory / kManifestName;
  if (GetFileInfo(path.c_str()).kind != FileKind::kFile) return false;
  const absl::StatusOr<FileContents> contents = ReadFile(path.spelling);
  // Opening the package reports why it cannot be read.
  return !contents.ok() || ParseToolsVersion(contents->text) ||
         absl::StrContains(contents->text, "import PackageDescription");
}

absl::StatusOr<TargetSettings> ReadTargetSettings(const DiskPath& root,
                                                  const Conditions& conditions) {
  const absl::StatusOr<PackageNode> package =
      LoadPackage(root, conditions, /*uses_default_traits=*/true);
  if (!package.ok()) return package.status();
  const ManifestTarget unlisted{.unknown_setting_span = package->manifest.unknown_target_span,
                                .uses_plugins = true};
  TargetSettings settings{.fallback = MakeTargetModule(unlisted, *package, conditions)};
  for (const ManifestTarget& target : package->manifest.targets) {
    const std::string name = GetModuleName(target.name);
    std::vector<std::string>& inactive = settings.inactive_flags[name];
    Module module = MakeTargetModule(target, *package, conditions, &inactive);
    std::erase_if(inactive, [&](const std::string& flag) {
      return std::ranges::count(module.flags, flag) > 0;
    });
    settings.declared.emplace(name, std::move(module));
  }
  return settings;
}

absl::StatusOr<Package> ReadPackage(const DiskPath& root, const Conditions& conditions,
                                    const std::optional<DiskPath>& scratch_directory) {
  absl::StatusOr<std::deque<PackageNode>> graph =
      LoadPackageGraph(root, scratch_directory.value_or(root / ".build"), conditions);
  if (!graph.ok()) return graph.status();
  PackageNode& root_node = graph->front();
  Package package{.diagnostics = std::move(root_node.manifest.diagnostics)};
  for (const PackageNode& node : *graph)
    AddTargetModules(node, &node != &root_node, conditions, package);
  package.manifest = std::move(root_node.source);
  return package;
}

}  // namespace derivcheck
