#ifndef DERIVCHECK_SERVICE_OPTIONS_H_
#define DERIVCHECK_SERVICE_OPTIONS_H_

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ast/conditions.h"
#include "base/language_options.h"
#include "diagnostics/diagnostic.h"

namespace derivcheck {

struct ParsedFile;

#ifdef __APPLE__
inline constexpr std::string_view kHostOs = "macOS";
#else
inline constexpr std::string_view kHostOs = "Linux";
#endif
#ifdef __aarch64__
inline constexpr std::string_view kHostArch = "arm64";
#else
inline constexpr std::string_view kHostArch = "x86_64";
#endif

// The settings of a workspace.
struct Options {
  LanguageOptions language;
  int language_mode = 5;    // The default for modules that specify none.
  std::string os{kHostOs};  // `os` and `arch` use the names of `#if` conditions.
  std::string arch{kHostArch};
  std::vector<std::string> flags;
  bool is_release = false;  // The configuration for which a package's settings are read.

  // These three filter warnings and notes. Errors are always reported.
  std::vector<Code> ignored;
  std::vector<Code> selected;  // If not empty, other codes are dropped unless `strict` fails them.
  // Optional. `file` is the syntax tree of the diagnostic's file, or null for a manifest.
  std::function<bool(const Diagnostic& diagnostic, const ParsedFile* file)> is_suppressed;

  bool warnings_as_errors = false;
  bool strict = false;  // Report unverified code as an error.
  int jobs = 0;         // The maximum number of threads, or 0 for one for each core.
  // Keep results for the next check, and across edits inside bodies. This suits an editor. A check
  // of several files uses the cache only if `jobs` is 1.
  bool is_incremental = false;
};

// The settings of one module. A module without files satisfies `canImport`. Importing it loads the
// embedded module of that name, if there is one; otherwise the code that uses it is unverified.
struct Module {
  std::string name;
  std::string package;             // Modules of one package share `package` declarations.
  std::vector<std::string> flags;  // In addition to the workspace's flags.
  std::optional<int> language_mode;
  bool is_dependency = false;  // Checked only if its files are passed explicitly.
  bool is_incomplete = false;  // It has declarations outside its files: generated code, or C.
  bool has_unfetched_dependencies = false;  // `swift package resolve` may supply missing modules.
  UnknownFlags unknown_flags;
  ModuleAliases module_aliases;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_SERVICE_OPTIONS_H_
