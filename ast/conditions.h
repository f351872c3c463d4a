#ifndef DERIVCHECK_AST_CONDITIONS_H_
#define DERIVCHECK_AST_CONDITIONS_H_

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/language_options.h"
#include "base/name.h"

namespace derivcheck {

// The flags that may or may not be set, because a part of the manifest could not be evaluated.
struct UnknownFlags {
  std::vector<std::string> names;
  bool includes_any = false;
  std::string reason;  // A clause that names that part.

  friend bool operator==(const UnknownFlags&, const UnknownFlags&) = default;
};

// From the name in an `import` to the name of the module.
using ModuleAliases = std::map<std::string, std::string, std::less<>>;

// The build settings that affect parsing.
struct Conditions {
  Version compiler = kDefaultCompiler;
  // As with swiftc's -swift-version: in mode 5, `swift(>=6)` is false whatever the compiler.
  int language_mode = 5;
  std::string os = "Linux";
  std::string arch = "x86_64";
  bool is_release = false;         // Selects the settings of a package's targets.
  std::vector<std::string> flags;  // `$Name` enables the feature `Name`.
  UnknownFlags unknown_flags;
  ModuleAliases module_aliases;
  // Returns nullopt if a dependency that is not fetched may provide the module. When null, no
  // module can be imported.
  std::function<std::optional<bool>(Name module)> can_import;
};

inline bool IsAppleOs(std::string_view os) {
  return os == "macOS" || os == "iOS" || os == "tvOS" || os == "watchOS" || os == "visionOS";
}

// The result may point into `conditions`.
inline Name ResolveModuleAlias(const Conditions& conditions, Name name) {
  const auto alias = conditions.module_aliases.find(name);
  return alias == conditions.module_aliases.end() ? name : alias->second;
}

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_CONDITIONS_H_
