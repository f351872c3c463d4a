#include "project/package_layout.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"
#include "project/disk.h"
#include "project/package.h"
#include "project/settings.h"
#include "project/walk.h"

namespace derivcheck {
namespace {

// The directories in which SwiftPM searches for a target, in order.
std::span<const std::string_view> GetConventionalParents(ManifestTarget::Kind kind) {
  static constexpr std::string_view kPlugins[] = {"Plugins"};
  static constexpr std::string_view kTests[] = {"Tests", "Sources", "Source", "src", "srcs"};
  if (kind == ManifestTarget::Kind::kPlugin) return kPlugins;
  return std::span(kTests).subspan(kind == ManifestTarget::Kind::kTest ? 0 : 1);
}

bool IsDirectory(const DiskPath& path) {
  return GetFileInfo(path.c_str()).kind == FileKind::kDirectory;
}

// Returns false if there is no valid workspace-state.json.
bool ReadWorkspaceState(const DiskPath& root, const DiskPath& scratch_directory,
                        std::map<std::string, DiskPath>& locations) {
  const absl::StatusOr<FileContents> contents =
      ReadFile((scratch_directory / "workspace-state.json").spelling);
  if (!contents.ok()) return false;
  try {
    const nlohmann::json workspace = nlohmann::json::parse(contents->text);
    for (const nlohmann::json& dependency : workspace.at("object").at("dependencies")) {
      const nlohmann::json& state = dependency.at("state");
      const std::string kind = state.at("name");
      const std::string subpath = dependency.at("subpath");
      DiskPath location = scratch_directory / "checkouts" / subpath;
      if (kind == "registryDownload") location = scratch_directory / "registry/downloads" / subpath;
      if (kind == "edited") location = root / "Packages" / subpath;
      if (const auto path = state.find("path"); path != state.end() && path->is_string()) {
        location = root / path->get<std::string>();
      }
      locations.emplace(dependency.at("packageRef").at("identity").get<std::string>(), location);
    }
  } catch (const nlohmann::json::exception&) {
    return false;
  }
  return true;
}

}  // namespace

absl::StatusOr<std::unique_ptr<SourceFile>> ReadManifestFile(const DiskPath& root,
                                                             Version compiler) {
  std::vector<std::string> names = ListDirectory(root);
  std::erase_if(names, [](const std::string& name) {
    return !IsManifestName(name) || name == kManifestName;
  });
  names.emplace(names.begin(), kManifestName);
  const std::string exact[] = {
      absl::StrCat(kManifestVariantPrefix, compiler.major, ".swift"),
      absl::StrCat(kManifestVariantPrefix, compiler.major, ".", compiler.minor, ".swift"),
      absl::StrCat(kManifestVariantPrefix, compiler.major, ".", compiler.minor, ".", compiler.patch,
                   ".swift")};
  std::unique_ptr<SourceFile> best;
  std::pair<ptrdiff_t, Version> best_rank;
  for (const std::string& name : names) {
    const std::string path = (root / name).spelling;
    absl::StatusOr<FileContents> contents = ReadFile(path);
    if (!contents.ok()) return contents.status();
    const Version tools = ParseToolsVersion(contents->text).value_or(Version());
    const std::string* match = std::ranges::find(exact, name);
    const std::pair rank(match == std::end(exact) ? 0 : match - exact + 1,
                         tools <= compiler ? tools : Version());
    if (best != nullptr && rank <= best_rank) continue;
    best = std::make_unique<SourceFile>(path, std::move(contents->text));
    best_rank = rank;
  }
  return best;
}

DiskPath FindTargetDirectory(const ManifestTarget& target, const Manifest& manifest,
                             const DiskPath& root) {
  if (target.path) return root / *target.path;
  const std::span<const std::string_view> parents = GetConventionalParents(target.kind);
  for (const std::string_view parent : parents) {
    if (DiskPath directory = root / parent / target.name; IsDirectory(directory)) return directory;
  }
  // The only target of its kind needs no directory of its own.
  const auto shares_parents = [&](const ManifestTarget& other) {
    return other.kind != ManifestTarget::Kind::kPrebuilt &&
           GetConventionalParents(other.kind)[0] == parents[0];
  };
  if (!manifest.unknown_target_span &&
      std::ranges::count_if(manifest.targets, shares_parents) == 1) {
    for (const std::string_view parent :
         parents.first(target.kind == ManifestTarget::Kind::kTest ? 1 : parents.size())) {
      if (DiskPath directory = root / parent; IsDirectory(directory)) return directory;
    }
  }
  return root / parents[0] / target.name;
}

void AddConventionalTargets(const DiskPath& root, Manifest& manifest) {
  std::vector<std::string> used;
  used.reserve(manifest.targets.size());
  for (const ManifestTarget& target : manifest.targets) {
    used.push_back(FindTargetDirectory(target, manifest, root).absolute);
  }
  for (const std::string_view parent : GetConventionalParents(ManifestTarget::Kind::kTest)) {
    const ManifestTarget::Kind kind =
        parent == "Tests" ? ManifestTarget::Kind::kTest : ManifestTarget::Kind::kLibrary;
    const auto add = [&](const std::string& name, const std::string& path) {
      const DiskPath directory = root / path;
      const auto overlaps = [&](const std::string& other) {
        return IsWithin(other, directory.absolute) || IsWithin(directory.absolute, other);
      };
      if (!IsDirectory(directory) || std::ranges::any_of(used, overlaps)) return;
      manifest.targets.push_back({.kind = kind,
                                  .name = name,
                                  .path = path,
                                  .unknown_setting_span = manifest.unknown_target_span,
                                  .has_unknown_dependencies = true});
      used.push_back(directory.absolute);
    };
    const std::vector<std::string> names = ListDirectory(root / parent);
    if (kind == ManifestTarget::Kind::kLibrary &&
        std::ranges::any_of(names,
                            [](const std::string& name) { return name.ends_with(".swift"); })) {
      add(std::string(root.name()), std::string(parent));
    }
    for (const std::string& name : names) add(name, absl::StrCat(parent, "/", name));
  }
}

std::map<std::string, DiskPath> FindFetchedPackages(const DiskPath& root,
                                                    const DiskPath& scratch_directory) {
  std::map<std::string, DiskPath> locations;
  if (ReadWorkspaceState(root, scratch_directory, locations)) return locations;
  // A cache that was restored in CI may have the directories alone.
  const DiskPath checkouts = scratch_directory / "checkouts";
  for (const std::string& name : ListDirectory(checkouts)) {
    locations.emplace(absl::AsciiStrToLower(name), checkouts / name);
  }
  const DiskPath downloads = scratch_directory / "registry/downloads";
  for (const std::string& scope : ListDirectory(downloads)) {
    for (const std::string& name : ListDirectory(downloads / scope)) {
      const std::vector<std::string> versions = ListDirectory(downloads / scope / name);
      if (versions.empty()) continue;
      locations.emplace(absl::AsciiStrToLower(absl::StrCat(scope, ".", name)),
                        downloads / scope / name / std::ranges::max(versions, {}, ParseVersion));
    }
  }
  return locations;
}

}  // namespace derivcheck
