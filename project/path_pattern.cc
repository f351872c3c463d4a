#include "project/path_pattern.h"

#include <fnmatch.h>

#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace derivcheck {
namespace {

constexpr std::string_view kAnyComponents = "**";

// Backtracks only to the most recent "**", which is sufficient and keeps the time polynomial.
bool MatchComponents(const std::vector<std::string>& pattern,
                     const std::vector<std::string>& names) {
  std::optional<std::pair<size_t, size_t>> retry;
  for (size_t pattern_index = 0, name_index = 0;;) {
    if (pattern[pattern_index] == kAnyComponents) {
      if (++pattern_index == pattern.size()) return true;
      retry = {pattern_index, name_index};
      continue;
    }
    if (name_index == names.size()) return false;
    if (fnmatch(pattern[pattern_index].c_str(), names[name_index].c_str(), 0) == 0) {
      ++pattern_index;
      ++name_index;
    } else if (retry) {
      pattern_index = retry->first;
      name_index = ++retry->second;
    } else {
      return false;
    }
  }
}

}  // namespace

PathPattern::PathPattern(std::string_view pattern, DiskPath base)
    : base_(std::move(base)),
      is_anchored_(absl::StrContains(absl::StripSuffix(pattern, "/"), '/')) {
  if (pattern.starts_with('/')) base_ = base_ / "/";
  for (const std::string_view component : absl::StrSplit(pattern, '/', absl::SkipEmpty())) {
    if (components_.empty() && (component == "." || component == "..")) {
      base_ = base_ / component;
    } else {
      components_.emplace_back(component);
    }
  }
  if (!is_anchored_) components_.emplace(components_.begin(), kAnyComponents);
  components_.emplace_back(kAnyComponents);
}

bool PathPattern::Matches(const DiskPath& path) const {
  std::string_view relative_path = path.name();
  if (IsWithin(path.absolute, base_.absolute)) {
    relative_path = std::string_view(path.absolute).substr(base_.absolute.size());
  } else if (is_anchored_) {
    return false;
  }
  return MatchComponents(components_, absl::StrSplit(relative_path, '/', absl::SkipEmpty()));
}

}  // namespace derivcheck
