#ifndef DERIVCHECK_PROJECT_CONFIG_H_
#define DERIVCHECK_PROJECT_CONFIG_H_

#include <string_view>

#include "absl/status/status.h"
#include "project/settings.h"

namespace derivcheck {

inline constexpr std::string_view kConfigName = "derivcheck.json";

// Applies `text`, the contents of a derivcheck.json in `directory`.
absl::Status ApplyConfig(std::string_view text, const DiskPath& directory, Settings& settings);

absl::Status ApplyConfigFile(const DiskPath& file, Settings& settings);

// Applies the derivcheck.json in `directory` or in its nearest ancestor that has one, if any.
absl::Status ApplyNearestConfig(DiskPath directory, Settings& settings);

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_CONFIG_H_
