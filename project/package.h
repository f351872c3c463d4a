#ifndef DERIVCHECK_PROJECT_PACKAGE_H_
#define DERIVCHECK_PROJECT_PACKAGE_H_

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "ast/conditions.h"
#include "project/module_sources.h"

namespace derivcheck {

// Whether `name` is Package.swift, or a variant for one compiler such as Package@swift-6.0.swift.
bool IsManifestName(std::string_view name);

// False if the directory's Package.swift is an ordinary source file.
bool IsPackageRoot(const DiskPath& directory);

// The settings of a package's targets, without their files. The maps are keyed by module name.
struct TargetSettings {
  std::map<std::string, Module> declared;
  Module fallback;  // For a target that is not in `declared`.
  // The flags that a target defines only for another platform, configuration or trait.
  std::map<std::string, std::vector<std::string>> inactive_flags;
};

absl::StatusOr<TargetSettings> ReadTargetSettings(const DiskPath& root,
                                                  const Conditions& conditions);

struct Package {
  // The package's own targets, then the libraries that they depend on.
  std::vector<ModuleSources> modules;
  std::unique_ptr<SourceFile> manifest;
  std::vector<Diagnostic> diagnostics;  // Located in `manifest`.
};

// SwiftPM's `scratch_directory` defaults to `.build` in `root`.
absl::StatusOr<Package> ReadPackage(
    const DiskPath& root, const Conditions& conditions,
    const std::optional<DiskPath>& scratch_directory = std::nullopt);

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_PACKAGE_H_
