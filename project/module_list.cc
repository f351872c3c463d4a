#include "project/module_list.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"
#include "project/disk.h"
#include "project/json_object.h"
#include "project/package.h"
#include "project/settings.h"
#include "stdlib/library.h"

namespace derivcheck {
namespace {

struct ListEntry {
  std::string name;
  std::vector<std::string> sources;
  std::vector<std::string> flags;
  std::string package;
  std::string package_path;
  std::string language_mode;
  bool is_dependency = false;
  bool is_incomplete = false;
};

absl::StatusOr<ListEntry> ParseListEntry(const nlohmann::json& object) {
  if (!object.is_object()) return absl::InvalidArgumentError("expected a JSON object");
  ListEntry entry;
  for (const auto& [key, value] : object.items()) {
    try {
      if (key == "name") {
        value.get_to(entry.name);
      } else if (key == "sources") {
        value.get_to(entry.sources);
      } else if (key == "define") {
        value.get_to(entry.flags);
      } else if (key == "package") {
        value.get_to(entry.package);
      } else if (key == "package-path") {
        value.get_to(entry.package_path);
      } else if (key == "swift-version") {
        value.get_to(entry.language_mode);
      } else if (key == "incomplete") {
        value.get_to(entry.is_incomplete);
      } else if (key == "dependency") {
        value.get_to(entry.is_dependency);
      } else {
        return absl::InvalidArgumentError(absl::StrCat("unknown key '", key, "'"));
      }
    } catch (const nlohmann::json::type_error&) {
      return absl::InvalidArgumentError(absl::StrCat("'", key, "' has the wrong type"));
    }
  }
  if (!IsIdentifier(entry.name)) {
    return absl::InvalidArgumentError(
        absl::StrCat("the name '", entry.name, "' is not an identifier"));
  }
  if (std::ranges::any_of(entry.sources, &std::string::empty)) {
    return absl::InvalidArgumentError("a path is empty");
  }
  return entry;
}

class ModuleListReader {
 public:
  explicit ModuleListReader(const Conditions& conditions) : conditions_(conditions) {}

  absl::StatusOr<std::vector<ModuleSources>> Read(std::string_view text) && {
    absl::StatusOr<nlohmann::json> list = ParseVersionedObject(text);
    if (!list.ok()) return list.status();
    const nlohmann::json& entries = (*list)["modules"];
    if (!entries.is_array()) return absl::InvalidArgumentError("'modules' must be an array");
    for (size_t i = 0; i < entries.size(); ++i) {
      const absl::StatusOr<ListEntry> entry = ParseListEntry(entries[i]);
      const absl::Status status = entry.ok() ? Add(*entry) : entry.status();
      if (status.ok()) continue;
      return absl::Status(status.code(), absl::StrCat("module ", i + 1, ": ", status.message()));
    }
    return std::move(modules_);
  }

 private:
  absl::Status Add(const ListEntry& entry) {
    if (!names_.insert(entry.name).second) {
      return absl::InvalidArgumentError(absl::StrCat("'", entry.name, "' is listed twice"));
    }
    // An embedded module takes precedence over a dependency, as it does in ReadPackage().
    if (entry.is_dependency && stdlib::FindModule(entry.name) != nullptr) return absl::OkStatus();

    absl::StatusOr<Module> module = GetManifestSettings(entry);
    if (!module.ok()) return module.status();
    Settings settings;
    absl::Status status;
    for (const std::string& flag : entry.flags) {
      status.Update(ApplySetting({"define", flag}, working_directory_, settings));
      if (!IsFlagInactive(entry, flag)) module->flags.push_back(flag);
    }
    if (!entry.language_mode.empty()) {
      status.Update(
          ApplySetting({"swift-version", entry.language_mode}, working_directory_, settings));
      module->language_mode = settings.options.language_mode;
    }
    if (!entry.package.empty()) module->package = entry.package;
    module->is_dependency = entry.is_dependency;
    module->is_incomplete |= entry.is_incomplete;

    ModuleSources& sources = modules_.emplace_back(ModuleSources{*std::move(module)});
    for (const std::string& path : entry.sources)
      sources.roots.push_back(working_directory_ / path);
    return status;
  }

  // SwiftPM gives a plugin all of a target's `.define` flags, even those whose condition is false.
  bool IsFlagInactive(const ListEntry& entry, const std::string& flag) {
    if (entry.package_path.empty()) return false;
    TargetSettings& targets = *targets_.at((working_directory_ / entry.package_path).absolute);
    return std::ranges::count(targets.inactive_flags[entry.name], flag) > 0;
  }

  // SwiftPM passes a plugin neither a target's language mode nor whether it has generated sources.
  absl::StatusOr<Module> GetManifestSettings(const ListEntry& entry) {
    if (entry.package_path.empty()) return Module{entry.name, std::string(kStandalonePackage)};
    const DiskPath root = working_directory_ / entry.package_path;
    const auto [known, is_new] = targets_.try_emplace(root.absolute);
    absl::StatusOr<TargetSettings>& targets = known->second;
    if (is_new) targets = ReadTargetSettings(root, conditions_);
    if (!targets.ok()) return targets.status();
    Module module = targets->declared.try_emplace(entry.name, targets->fallback).first->second;
    module.name = entry.name;
    return module;
  }

  const Conditions& conditions_;
  const DiskPath working_directory_ = DiskPath::GetWorkingDirectory();
  std::vector<ModuleSources> modules_;
  std::set<std::string> names_;
  // Keyed by the package's absolute path.
  std::map<std::string, absl::StatusOr<TargetSettings>> targets_;
};

}  // namespace

absl::StatusOr<std::vector<ModuleSources>> ReadModuleList(const DiskPath& path,
                                                          const Conditions& conditions) {
  const absl::StatusOr<FileContents> contents = ReadFile(path.spelling);
  if (!contents.ok()) return contents.status();
  absl::StatusOr<std::vector<ModuleSources>> modules =
      ModuleListReader(conditions).Read(contents->text);
  if (modules.ok()) return modules;
  return absl::Status(modules.status().code(),
                      absl::StrCat(path.spelling, ": ", modules.status().message()));
}

}  // namespace derivcheck
