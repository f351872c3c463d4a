#ifndef DERIVCHECK_PROJECT_SETTINGS_H_
#define DERIVCHECK_PROJECT_SETTINGS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "project/disk_path.h"
#include "project/path_pattern.h"
#include "service/options.h"

namespace derivcheck {

struct NamedModule {
  std::string name;
  DiskPath path;
};

struct PathIgnore {
  PathPattern pattern;
  std::vector<Code> codes;
};

// The values of the command-line flags and of derivcheck.json.
struct Settings {
  Options options;
  std::vector<NamedModule> modules;  // A name may be repeated.
  std::vector<DiskPath> import_paths;
  std::optional<DiskPath> toolchain;
  std::optional<DiskPath> scratch_path;
  std::vector<PathPattern> excluded_paths;
  std::vector<PathIgnore> path_ignores;
  std::optional<DiskPath> baseline;
  bool may_create_baseline = false;  // Has no key: only --update-baseline sets it.
};

// One setting. Its key is both the flag `--key` and the key in derivcheck.json.
struct Setting {
  enum class Kind : uint8_t {
    kSwitch,  // Its value is "true" or "false".
    kNumber,
    kText,
    kList,  // Each value is appended.
  };

  std::string_view key;
  std::string_view short_flag;
  Kind kind;
  std::string_view placeholder;
  std::string_view help;
  // Returns an error message, or an empty string on success. Paths are relative to `base`.
  std::string (*apply)(std::string_view value, const DiskPath& base, Settings& settings);
};

std::span<const Setting> GetAllSettings();

// The error message suggests the closest known key.
absl::StatusOr<const Setting*> FindSetting(std::string_view key);

struct Assignment {
  std::string key;
  std::string value;
};

absl::Status ApplySetting(const Assignment& assignment, const DiskPath& base, Settings& settings);

// Whether `text` can name a module or a flag.
bool IsIdentifier(std::string_view text);

// Parses "6", "6.3" or "6.3.1".
std::optional<Version> ParseVersion(std::string_view text);

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_SETTINGS_H_
