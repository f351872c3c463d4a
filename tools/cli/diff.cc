#include "tools/cli/diff.h"

#include <algorithm>
#include <filesystem>
#include <span>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "diagnostics/render/unicode.h"

namespace derivcheck {
namespace {

constexpr size_t kContextLines = 3;

using Lines = std::span<const std::string_view>;

// The old lines [old_begin, old_end) become the new lines [new_begin, new_end).
struct Change {
  size_t old_begin, old_end, new_begin, new_end;
};

// Each line includes its line feed.
std::vector<std::string_view> SplitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

// Returns the smallest numbers of old and new lines to skip until both sides match again. Fixes are
// small and local, so a bounded search suffices; if it fails, the patch is longer but still
// correct.
std::pair<size_t, size_t> Resynchronize(Lines old_lines, Lines new_lines) {
  constexpr size_t kMaxSearchDistance = 256;
  for (size_t total = 1; total <= std::min(kMaxSearchDistance, old_lines.size() + new_lines.size());
       ++total) {
    for (size_t i = 0; i <= total && i < old_lines.size(); ++i) {
      if (total - i < new_lines.size() && old_lines[i] == new_lines[total - i])
        return {i, total - i};
    }
  }
  return {std::min(old_lines.size(), kMaxSearchDistance),
          std::min(new_lines.size(), kMaxSearchDistance)};
}

std::vector<Change> FindChanges(Lines old_lines, Lines new_lines) {
  std::vector<Change> changes;
  for (size_t i = 0, j = 0; i < old_lines.size() || j < new_lines.size();) {
    if (i < old_lines.size() && j < new_lines.size() && old_lines[i] == new_lines[j]) {
      ++i;
      ++j;
      continue;
    }
    const auto [removed, added] = Resynchronize(old_lines.subspan(i), new_lines.subspan(j));
    changes.push_back({i, i + removed, j, j + added});
    i += removed;
    j += added;
  }
  return changes;
}

std::string FormatFileName(std::string_view side, std::string_view path) {
  const std::string name =
      absl::StrCat(side, std::filesystem::path(path).lexically_normal().relative_path().native());
  // Git accepts C escapes, except the one for an apostrophe.
  const std::string escaped =
      absl::StrReplaceAll(absl::Utf8SafeCEscape(name), {{R"(\\)", R"(\\)"}, {R"(\')", "'"}});
  if (escaped != name) return absl::StrCat("\"", escaped, "\"");
  return absl::StrContains(name, ' ') ? name + '\t' : name;
}

std::string FormatLineRange(size_t begin, size_t end) {
  return absl::StrCat(begin == end ? begin : begin + 1, ",", end - begin);
}

}  // namespace

std::string MakeUnifiedDiff(std::string_view path, std::string_view before, std::string_view after,
                            bool for_terminal) {
  const std::vector<std::string_view> old_lines = SplitLines(before);
  const std::vector<std::string_view> new_lines = SplitLines(after);
  std::string out =
      absl::StrCat("--- ", FormatFileName("a/", path), "\n+++ ", FormatFileName("b/", path), "\n");
  const auto append = [&](char mark, Lines lines, size_t begin, size_t end) {
    for (const std::string_view line : lines.subspan(begin, end - begin)) {
      const std::string_view text = absl::StripSuffix(line, "\n");
      out += mark;
      out += for_terminal ? MakePrintable(absl::StripSuffix(text, "\r")) : text;
      out += line.ends_with('\n') ? "\n" : "\n\\ No newline at end of file\n";
    }
  };

  const std::vector<Change> changes = FindChanges(old_lines, new_lines);
  for (auto first = changes.begin(); first != changes.end();) {
    auto last = first;
    while (last + 1 != changes.end() && last[1].old_begin - last->old_end <= 2 * kContextLines)
      ++last;
    const size_t leading_lines = std::min(kContextLines, first->old_begin);
    const size_t trailing_lines = std::min(kContextLines, old_lines.size() - last->old_end);
    absl::StrAppend(
        &out, "@@ -",
        FormatLineRange(first->old_begin - leading_lines, last->old_end + trailing_lines), " +",
        FormatLineRange(first->new_begin - leading_lines, last->new_end + trailing_lines), " @@\n");
    size_t next_line = first->old_begin - leading_lines;
    for (; first <= last; ++first) {
      append(' ', old_lines, next_line, first->old_begin);
      append('-', old_lines, first->old_begin, first->old_end);
      append('+', new_lines, first->new_begin, first->new_end);
      next_line = first->old_end;
    }
    append(' ', old_lines, next_line, next_line + trailing_lines);
  }
  return out;
}

}  // namespace derivcheck
