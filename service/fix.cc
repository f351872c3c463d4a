#include "service/fix.h"

#include <algorithm>
#include <map>

#include "service/edits.h"

namespace derivcheck {
namespace {

// Collects fixes that can be applied together. A fix that overlaps or adjoins a selected fix is
// deferred to the next round, which recomputes it.
class FixRound {
 public:
  FixRound(const Workspace& workspace, std::span<const std::string> paths, bool allow_unsafe)
      : allow_unsafe_(allow_unsafe) {
    for (const std::string& path : paths) {
      if (const SourceFile* file = workspace.Source(path)) files_[file];
    }
  }

  // Returns whether a fix of `diagnostic` was selected.
  bool TryAddFix(const Diagnostic& diagnostic) {
    const auto fix =
        std::ranges::find_if(diagnostic.fixes, [&](const Fix& fix) { return IsAllowed(fix); });
    if (fix == diagnostic.fixes.end()) return false;
    if (std::ranges::any_of(
            fix->edits, [&](const Edit& edit) { return OverlapsSelectedEdit(edit.location); })) {
      return false;
    }
    for (const Edit& edit : fix->edits) {
      FileEdits& file = files_[edit.location.file];
      file.edits.push_back(&edit);
      uint32_t& end = file.edited_ranges[edit.location.span.begin];
      end = std::max(end, edit.location.span.end);
    }
    return true;
  }

  std::vector<FileChange> GetChanges() const {
    std::vector<FileChange> changes;
    for (const auto& [file, selected] : files_) {
      if (selected.edits.empty()) continue;
      changes.push_back(
          {file->path(), std::string(file->text()), ApplyEdits(*file, selected.edits)});
    }
    return changes;
  }

 private:
  struct FileEdits {
    std::vector<const Edit*> edits;
    std::map<uint32_t, uint32_t> edited_ranges;  // Maps the start of each range to its end.
  };

  bool IsAllowed(const Fix& fix) const {
    const Applicability limit = allow_unsafe_ ? Applicability::kUnsafe : Applicability::kSafe;
    const auto is_editable = [&](const Edit& edit) { return files_.contains(edit.location.file); };
    const auto changes_text = [](const Edit& edit) {
      return edit.location.file->GetText(edit.location.span) != edit.text;
    };
    return fix.applicability <= limit && std::ranges::all_of(fix.edits, is_editable) &&
           std::ranges::any_of(fix.edits, changes_text);
  }

  bool OverlapsSelectedEdit(Location location) const {
    const std::map<uint32_t, uint32_t>& edited_ranges = files_.at(location.file).edited_ranges;
    const auto after = edited_ranges.upper_bound(location.span.end);
    if (after == edited_ranges.begin()) return false;
    const auto [begin, end] = *std::prev(after);
    // Deletions of consecutive whole lines are independent.
    if (!location.span.empty() && begin < end && end == location.span.begin &&
        location.file->GetPosition(end).column == 1) {
      return false;
    }
    return end >= location.span.begin;
  }

  bool allow_unsafe_;
  std::map<const SourceFile*, FileEdits> files_;
};

void SetFileText(Workspace& workspace, const std::string& path, std::string text) {
  workspace.SetFile(workspace.ModuleOf(path)->name, path, std::move(text));
}

}  // namespace

FixOutcome ApplyFixes(Workspace& workspace, std::span<const std::string> paths, bool allow_unsafe) {
  Report report;
  return ApplyFixes(workspace, paths, allow_unsafe,
                    [&]() -> const Report& { return report = workspace.Check(paths); });
}

FixOutcome ApplyFixes(Workspace& workspace, std::span<const std::string> paths, bool allow_unsafe,
                      absl::FunctionRef<const Report&()> check) {
  FixOutcome outcome;
  std::map<std::string, std::string> originals;
  for (int count = 0;; ++count) {
    const Report& report = check();
    FixRound round(workspace, paths, allow_unsafe);
    int applied = 0;
    for (const Diagnostic& diagnostic : report.diagnostics) applied += round.TryAddFix(diagnostic);
    if (applied == 0) break;
    if (count == kMaxFixRounds) {
      for (auto& [path, text] : originals) SetFileText(workspace, path, std::move(text));
      return {.converged = false};
    }
    outcome.applied += applied;
    for (FileChange& change : round.GetChanges()) {
      originals.try_emplace(change.path, std::move(change.before));
      SetFileText(workspace, change.path, std::move(change.after));
    }
  }
  for (auto& [path, before] : originals) {
    const std::string_view after = workspace.Source(path)->text();
    if (after != before) outcome.changes.push_back({path, std::move(before), std::string(after)});
  }
  return outcome;
}

}  // namespace derivcheck
