// Usage: describe_package DIRECTORY
// Prints a package's targets, files and flags as derivcheck reads them, for
// compare_with_swiftpm.py.

#include <algorithm>
#include <iostream>
#include <string>

#include "project/package.h"
#include "project/walk.h"

int main(int argc, char** argv) {
  using namespace derivcheck;
  if (argc != 2) return 2;
  const absl::StatusOr<Package> package =
      ReadPackage(DiskPath::GetWorkingDirectory() / argv[1], {});
  if (!package.ok()) {
    std::cerr << package.status() << '\n';
    return 1;
  }
  for (const Diagnostic& diagnostic : package->diagnostics) {
    const Position position = package->manifest->GetPosition(diagnostic.location.span.begin);
    std::cout << "diagnostic\t-\t" << position.line << ": " << diagnostic.message << '\n';
  }
  for (const ModuleSources& sources : package->modules) {
    const Module& module = sources.module;
    if (module.is_dependency) continue;
    const auto print = [&module](std::string_view key, std::string_view value) {
      std::cout << key << '\t' << module.name << '\t' << value << '\n';
    };
    print("target", "");
    for (const std::string& flag : module.flags) print("flag", flag);
    if (!module.unknown_flags.reason.empty()) print("unknown", module.unknown_flags.reason);
    const auto is_included = [&sources](const DiskPath& path) {
      return std::ranges::none_of(sources.excluded, [&path](const std::string& excluded) {
        return IsWithin(path.absolute, excluded);
      });
    };
    for (const DiskPath& root : sources.roots) {
      for (const DiskPath& file :
           FindSwiftFiles(root, is_included).value_or(std::vector<DiskPath>())) {
        if (is_included(file)) print("file", file.absolute);
      }
    }
  }
}
