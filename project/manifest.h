#ifndef DERIVCHECK_PROJECT_MANIFEST_H_
#define DERIVCHECK_PROJECT_MANIFEST_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ast/conditions.h"
#include "diagnostics/diagnostic.h"
#include "project/manifest/host.h"

namespace derivcheck {

// The pseudo-trait that enables a package's default traits.
inline constexpr std::string_view kDefaultTraits = "default";

// When a setting or a dependency applies. Those for another platform or configuration are already
// excluded, but traits depend on the packages that use this one.
struct BuildCondition {
  bool is_excluded = false;
  std::vector<std::string> traits;   // If not empty, one of them must be enabled.
  std::optional<Span> unknown_span;  // An expression that could not be evaluated.
};

template <typename T>
struct Conditional {
  T value;
  BuildCondition condition;
};

struct TargetDependency {
  enum class Kind : uint8_t { kTarget, kProduct, kByName };

  Kind kind = Kind::kByName;
  std::string name;
  std::string package;
  ModuleAliases module_aliases;
};

// In each of the following, `has_unknown_x` means that the list `x` may lack elements.
struct ManifestTarget {
  enum class Kind : uint8_t {
    kLibrary,
    kExecutable,  // Also a macro.
    kTest,
    kPlugin,
    kPrebuilt,  // A system library or a binary.
  };

  Kind kind = Kind::kLibrary;
  std::string name;
  Span name_span;
  std::optional<std::string> path;
  bool has_unknown_path = false;
  std::optional<std::vector<std::string>> sources;
  std::vector<std::string> excluded;  // Includes resources.
  std::vector<Conditional<std::string>> flags;
  std::optional<Span> unknown_setting_span;  // A setting that may define any flag.
  std::vector<Conditional<int>> language_modes;
  std::vector<Conditional<TargetDependency>> dependencies;
  bool has_unknown_dependencies = false;
  bool uses_plugins = false;  // They may generate sources.
};

struct PackageDependency {
  std::string identity;  // As SwiftPM derives it from the location.
  std::string name;      // The deprecated `name:` argument.
  std::optional<std::string> path;
  std::vector<Conditional<std::string>> traits;
  std::optional<Span> unknown_trait_span;
};

// The result of evaluating a Package.swift.
struct Manifest {
  std::vector<ManifestTarget> targets;
  std::optional<Span> unknown_target_span;
  // The targets of each product whose targets are known.
  std::map<std::string, std::vector<std::string>> products;
  std::vector<PackageDependency> dependencies;
  bool has_unknown_dependencies = false;
  // Each declared trait, with those that it enables.
  std::map<std::string, std::vector<std::string>> traits;
  std::optional<Span> unknown_trait_span;
  int language_mode = 5;
  // One for each unknown value that decides which files are read.
  std::vector<Diagnostic> diagnostics;
};

// Reads the `swift-tools-version` comment.
std::optional<Version> ParseToolsVersion(std::string_view text);

// `conditions` describes the build. The manifest's own `#if` directives test the host instead.
Manifest ReadManifest(const SourceFile& source, const Conditions& conditions,
                      const ManifestHost& host = {});

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_MANIFEST_H_
