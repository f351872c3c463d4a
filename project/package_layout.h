#ifndef DERIVCHECK_PROJECT_PACKAGE_LAYOUT_H_
#define DERIVCHECK_PROJECT_PACKAGE_LAYOUT_H_

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "project/disk_path.h"
#include "project/manifest.h"

// Where SwiftPM keeps manifests, targets and dependencies on disk.
namespace derivcheck {

inline constexpr std::string_view kManifestName = "Package.swift";
inline constexpr std::string_view kManifestVariantPrefix = "Package@swift-";

// Reads the variant that is named for `compiler`, or else the manifest with the newest tools
// version that it supports.
absl::StatusOr<std::unique_ptr<SourceFile>> ReadManifestFile(const DiskPath& root,
                                                             Version compiler);

// If the target has no directory, returns the first candidate.
DiskPath FindTargetDirectory(const ManifestTarget& target, const Manifest& manifest,
                             const DiskPath& root);

// Adds a target for each directory in Sources and Tests that no known target uses.
void AddConventionalTargets(const DiskPath& root, Manifest& manifest);

// The directories of the dependencies that SwiftPM has fetched, by package identity.
std::map<std::string, DiskPath> FindFetchedPackages(const DiskPath& root,
                                                    const DiskPath& scratch_directory);

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_PACKAGE_LAYOUT_H_
