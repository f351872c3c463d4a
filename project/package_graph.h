#ifndef DERIVCHECK_PROJECT_PACKAGE_GRAPH_H_
#define DERIVCHECK_PROJECT_PACKAGE_GRAPH_H_

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "project/disk_path.h"
#include "project/manifest.h"

namespace derivcheck {

// How one target takes part in the build.
struct TargetUsage {
  bool is_built = false;
  bool has_unfetched_dependencies = false;  // Direct or not.
  ModuleAliases module_aliases;
};

struct PackageNode {
  DiskPath root;
  std::unique_ptr<SourceFile> source;
  Manifest manifest;
  std::set<std::string> enabled_traits;
  std::optional<Location> unknown_trait_location;  // If set, any other trait may be enabled too.
  std::vector<TargetUsage> usages;                 // One for each of `manifest.targets`.
};

// Whether `condition` holds with the traits of `package`; nullopt if that is unknown.
std::optional<bool> EvaluateCondition(const BuildCondition& condition, const PackageNode& package);

// Evaluates one manifest, and enables its default traits if `uses_default_traits`.
absl::StatusOr<PackageNode> LoadPackage(const DiskPath& root, const Conditions& conditions,
                                        bool uses_default_traits);

// The package at `root` and then its fetched dependencies, with the traits and the targets that a
// build of the first one uses. `scratch_directory` is SwiftPM's.
absl::StatusOr<std::deque<PackageNode>> LoadPackageGraph(const DiskPath& root,
                                                         const DiskPath& scratch_directory,
                                                         const Conditions& conditions);

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_PACKAGE_GRAPH_H_
