#include "project/package_graph.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "project/disk.h"
#include "project/package.h"
#include "project/package_layout.h"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it.

namespace derivcheck {
namespace {

// Returns whether `name` was not enabled before.
bool EnableTrait(const std::string& name, PackageNode& package) {
  if (package.enabled_traits.contains(name)) return false;
  for (std::vector<std::string> worklist = {name}; !worklist.empty();) {
    const auto [trait, is_new] = package.enabled_traits.insert(std::move(worklist.back()));
    worklist.pop_back();
    const auto implied = package.manifest.traits.find(*trait);
    if (is_new && implied != package.manifest.traits.end()) {
      worklist.insert(worklist.end(), implied->second.begin(), implied->second.end());
    }
  }
  return true;
}

class PackageGraphLoader {
 public:
  PackageGraphLoader(const DiskPath& root, const DiskPath& scratch_directory,
                     const Conditions& conditions)
      : conditions_(conditions), locations_(FindFetchedPackages(root, scratch_directory)) {}

  absl::StatusOr<std::deque<PackageNode>> Load(const DiskPath& root) && {
    if (const absl::StatusOr<size_t> added = AddPackage(root); !added.ok()) return added.status();
    for (size_t index = 0; index < packages_.size(); ++index) {
      if (absl::Status status = LinkDependencies(index); !status.ok()) return status;
    }
    PropagateTraits();
    MarkBuiltTargets();
    return std::move(packages_);
  }

 private:
  using TargetId = std::pair<size_t, size_t>;  // Indices of a package and of its target.

  struct Edge {
    const PackageDependency* declaration = nullptr;  // Null if the manifest does not show it.
    std::optional<size_t> package;                   // Absent if it is not fetched.
  };
  struct Links {
    std::vector<Edge> edges;
    absl::flat_hash_map<std::string, size_t> edge_by_name;  // In lowercase.
    absl::flat_hash_map<std::string_view, size_t> target_by_name;
  };

  absl::StatusOr<size_t> AddPackage(const DiskPath& root) {
    const auto [entry, is_new] =
        indices_.try_emplace(GetFileInfo(root.c_str()).id, packages_.size());
    if (!is_new) return entry->second;
    absl::StatusOr<PackageNode> package = LoadPackage(root, conditions_, packages_.empty());
    if (!package.ok()) return package.status();
    const std::vector<ManifestTarget>& targets =
        packages_.emplace_back(*std::move(package)).manifest.targets;
    Links& links = links_.emplace_back();
    for (size_t i = 0; i < targets.size(); ++i) links.target_by_name.emplace(targets[i].name, i);
    return entry->second;
  }

  absl::Status LinkDependencies(size_t index) {
    const PackageNode& package = packages_[index];
    Links& links = links_[index];
    const auto add_edge = [&](const PackageDependency* declaration,
                              const std::optional<DiskPath>& root) {
      Edge edge{declaration};
      if (root && IsPackageRoot(*root)) {
        const absl::StatusOr<size_t> added = AddPackage(*root);
        if (!added.ok()) return added.status();
        edge.package = *added;
      }
      links.edges.push_back(edge);
      return absl::OkStatus();
    };
    absl::Status status;
    for (const PackageDependency& dependency : package.manifest.dependencies) {
      std::optional<DiskPath> root;
      if (dependency.path) {
        root = package.root / *dependency.path;
        // A local dependency of the root package overrides any other with its identity.
        if (index == 0) locations_.insert_or_assign(dependency.identity, *root);
      } else if (const auto found = locations_.find(dependency.identity);
                 found != locations_.end()) {
        root = found->second;
      }
      links.edge_by_name.emplace(dependency.identity, links.edges.size());
      links.edge_by_name.emplace(absl::AsciiStrToLower(dependency.name), links.edges.size());
      status.Update(add_edge(&dependency, root));
    }
    if (package.manifest.has_unknown_dependencies) {
      for (const auto& [identity, root] : locations_) {
        if (links.edge_by_name.emplace(identity, links.edges.size()).second)
          status.Update(add_edge(nullptr, root));
      }
      if (locations_.empty()) links.edges.emplace_back();
    }
    return status;
  }

  // A package gets the union of the traits that its dependents enable.
  void PropagateTraits() {
    std::set<size_t> worklist;
    for (size_t index = 0; index < packages_.size(); ++index) worklist.insert(index);
    while (!worklist.empty()) {
      const size_t index = worklist.extract(worklist.begin()).value();
      for (const Edge& edge : links_[index].edges) {
        if (edge.package.value_or(0) != 0 && RequestTraits(packages_[index], edge)) {
          worklist.insert(*edge.package);
        }
      }
    }
  }

  // Returns whether the traits of the dependency changed.
  bool RequestTraits(const PackageNode& dependent, const Edge& edge) {
    PackageNode& dependency = packages_[*edge.package];
    std::optional<Location> unknown_location;
    bool has_changed = false;
    if (edge.declaration == nullptr) {
      unknown_location = {dependent.source.get(),
                          dependent.manifest.unknown_target_span.value_or(Span())};
    } else {
      if (const auto span = edge.declaration->unknown_trait_span)
        unknown_location = {dependent.source.get(), *span};
      for (const auto& [trait, condition] : edge.declaration->traits) {
        const std::optional<bool> holds = EvaluateCondition(condition, dependent);
        if (!holds) unknown_location = dependent.unknown_trait_location;
        if (holds == true && EnableTrait(trait, dependency)) has_changed = true;
      }
    }
    if (!unknown_location || dependency.unknown_trait_location) return has_changed;
    dependency.unknown_trait_location = unknown_location;
    return true;
  }

  TargetUsage& GetUsage(TargetId id) { return packages_[id.first].usages[id.second]; }

  void MarkBuiltTargets() {
    for (size_t i = 0; i < packages_[0].usages.size(); ++i) {
      GetUsage({0, i}).is_built = true;
      worklist_.emplace_back(0, i);
    }
    while (!worklist_.empty()) {
      const TargetId id = worklist_.back();
      worklist_.pop_back();
      VisitDependencies(id);
    }
    for (const auto& [id, unused] : dependents_) {
      if (GetUsage(id).has_unfetched_dependencies) worklist_.push_back(id);
    }
    while (!worklist_.empty()) {
      const std::vector<TargetId>& dependents = dependents_[worklist_.back()];
      worklist_.pop_back();
      for (const TargetId& dependent : dependents) {
        if (!std::exchange(GetUsage(dependent).has_unfetched_dependencies, true))
          worklist_.push_back(dependent);
      }
    }
  }

  void VisitDependencies(TargetId id) {
    const PackageNode& package = packages_[id.first];
    const ManifestTarget& target = package.manifest.targets[id.second];
    const Links& links = links_[id.first];
    if (target.has_unknown_dependencies) {
      UseAllTargets(id, id.first, {});
      for (const Edge& edge : links.edges) UseProduct(id, edge, {});
    }
    for (const auto& [dependency, condition] : target.dependencies) {
      if (EvaluateCondition(condition, package) == false) continue;
      const auto local = links.target_by_name.find(dependency.name);
      if (dependency.kind != TargetDependency::Kind::kProduct &&
          local != links.target_by_name.end()) {
        UseTarget(id, {id.first, local->second}, {});
        continue;
      }
      const auto named = links.edge_by_name.find(
          absl::AsciiStrToLower(dependency.package.empty() ? dependency.name : dependency.package));
      if (named != links.edge_by_name.end()) {
        UseProduct(id, links.edges[named->second], dependency);
        continue;
      }
      for (const Edge& edge : links.edges) {
        if (!edge.package || packages_[*edge.package].manifest.products.contains(dependency.name)) {
          UseProduct(id, edge, dependency);
        }
      }
    }
  }

  // A product that the manifest does not show may contain any target.
  void UseProduct(TargetId dependent, const Edge& edge, const TargetDependency& dependency) {
    if (!edge.package) {
      GetUsage(dependent).has_unfetched_dependencies = true;
      return;
    }
    const auto& products = packages_[*edge.package].manifest.products;
    const auto product = products.find(dependency.name);
    if (product == products.end())
      return UseAllTargets(dependent, *edge.package, dependency.module_aliases);
    const auto& target_by_name = links_[*edge.package].target_by_name;
    for (const std::string& name : product->second) {
      if (const auto found = target_by_name.find(name); found != target_by_name.end()) {
        UseTarget(dependent, {*edge.package, found->second}, dependency.module_aliases);
      }
    }
  }

  void UseAllTargets(TargetId dependent, size_t package, const ModuleAliases& aliases) {
    // All targets of the root package are built anyway.
    if (package == 0) return;
    for (size_t i = 0; i < packages_[package].usages.size(); ++i)
      UseTarget(dependent, {package, i}, aliases);
  }

  // An alias applies to a target and to all that it depends on.
  void UseTarget(TargetId dependent, TargetId id, const ModuleAliases& aliases) {
    const ManifestTarget::Kind kind = packages_[id.first].manifest.targets[id.second].kind;
    const bool is_library =
        kind == ManifestTarget::Kind::kLibrary || kind == ManifestTarget::Kind::kPrebuilt;
    if (id.first != 0 && !is_library) return;
    dependents_[id].push_back(dependent);
    if (id.first == 0) return;

    TargetUsage& usage = GetUsage(id);
    const size_t alias_count = usage.module_aliases.size();
    const ModuleAliases inherited = GetUsage(dependent).module_aliases;
    for (const auto& [original, renamed] : aliases) {
      const auto renamed_again = inherited.find(renamed);
      usage.module_aliases.emplace(
          original, renamed_again != inherited.end() ? renamed_again->second : renamed);
    }
    usage.module_aliases.insert(inherited.begin(), inherited.end());
    if (!std::exchange(usage.is_built, true) || usage.module_aliases.size() > alias_count) {
      worklist_.push_back(id);
    }
  }

  const Conditions& conditions_;
  std::map<std::string, DiskPath> locations_;  // By package identity.
  std::map<FileId, size_t> indices_;
  std::deque<PackageNode> packages_;
  std::deque<Links> links_;  // One for each of `packages_`.
  std::map<TargetId, std::vector<TargetId>> dependents_;
  std::vector<TargetId> worklist_;
};

}  // namespace

std::optional<bool> EvaluateCondition(const BuildCondition& condition, const PackageNode& package) {
  if (condition.is_excluded) return false;
  const auto is_enabled = [&](const std::string& trait) {
    return package.enabled_traits.contains(trait);
  };
  if (!condition.traits.empty() && std::ranges::none_of(condition.traits, is_enabled)) {
    return package.unknown_trait_location ? std::nullopt : std::optional(false);
  }
  return condition.unknown_span ? std::nullopt : std::optional(true);
}

absl::StatusOr<PackageNode> LoadPackage(const DiskPath& root, const Conditions& conditions,
                                        bool uses_default_traits) {
  absl::StatusOr<std::unique_ptr<SourceFile>> source = ReadManifestFile(root, conditions.compiler);
  if (!source.ok()) return source.status();
  ManifestHost host{.package_directory = root.absolute,
                    .file_exists = [&root](std::string_view path) {
                      return GetFileInfo((root / path).c_str()).kind != FileKind::kMissing;
                    }};
  for (char** entry = environ; *entry != nullptr; ++entry) host.environment.emplace_back(*entry);

  PackageNode package{.root = root, .source = *std::move(source)};
  package.manifest = ReadManifest(*package.source, conditions, host);
  if (package.manifest.unknown_target_span) AddConventionalTargets(root, package.manifest);
  package.usages.resize(package.manifest.targets.size());
  if (const std::optional<Span> span = package.manifest.unknown_trait_span) {
    package.unknown_trait_location = {package.source.get(), *span};
  }
  if (uses_default_traits) EnableTrait(std::string(kDefaultTraits), package);
  return package;
}

absl::StatusOr<std::deque<PackageNode>> LoadPackageGraph(const DiskPath& root,
                                                         const DiskPath& scratch_directory,
                                                         const Conditions& conditions) {
  return PackageGraphLoader(root, scratch_directory, conditions).Load(root);
}

}  // namespace derivcheck
