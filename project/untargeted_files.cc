#include "project/untargeted_files.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "base/limits.h"
#include "diagnostics/report.h"
#include "parse/body_skipper.h"
#include "parse/scan.h"
#include "project/disk.h"
#include "project/walk.h"

namespace derivcheck {

namespace {

// Ignores comments and string literals, but not inactive `#if` branches.
bool HasDifferentiationAttribute(const SourceFile& file) {
  const std::string_view text = file.text();
  const auto mentions_attribute = [&](size_t begin, size_t end) {
    return MentionsDifferentiation(text,
                                   {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)});
  };
  if (!mentions_attribute(0, text.size())) return false;
  for (size_t begin = 0;;) {
    const size_t end = std::min(text.find_first_of("\"#/`", begin), text.size());
    if (mentions_attribute(begin, end)) return true;
    if (end == text.size()) return false;
    const ScanResult token = ScanCommentOrLiteral(text, &text[end]);
    if (token.status >= ScanResult::Status::kUnclosed) return mentions_attribute(end, text.size());
    begin = token.end - text.data();
  }
}

}  // namespace

std::vector<DiskPath> FindFilesOutsideTargets(
    const DiskPath& root, absl::FunctionRef<bool(const DiskPath&)> is_in_target) {
  size_t directories = 0;
  const auto should_enter = [&](const DiskPath& directory) {
    std::error_code ignored;
    return !is_in_target(directory) && ++directories <= kMaxUntargetedDirectories &&
           !std::filesystem::is_symlink(directory.c_str(), ignored) &&
           access(directory.c_str(), R_OK | X_OK) == 0;
  };
  std::vector<DiskPath> untargeted_files =
      FindSwiftFiles(root, should_enter).value_or(std::vector<DiskPath>());
  std::erase_if(untargeted_files, is_in_target);
  return untargeted_files;
}

std::optional<Diagnostic> DiagnoseFilesOutsideTargets(
    const SourceFile& manifest, const std::vector<DiskPath>& untargeted_files) {
  std::vector<std::string_view> paths;
  for (const DiskPath& file : untargeted_files) {
    absl::StatusOr<FileContents> contents = ReadFile(file.spelling);
    if (contents.ok() &&
        HasDifferentiationAttribute(SourceFile(file.spelling, std::move(contents->text)))) {
      paths.push_back(file.spelling);
    }
  }
  if (paths.empty()) return std::nullopt;
  std::ranges::sort(paths);
  Diagnostic note =
      Diagnose<Code::kOutsideTargets>({&manifest, {manifest.start(), manifest.start()}},
                                      FormatCount(static_cast<int>(paths.size()), "file"));
  constexpr size_t kMaxListedFiles = 5;
  for (const std::string_view path :
       std::span(paths).first(std::min(paths.size(), kMaxListedFiles)))
    note.notes.push_back({{}, absl::StrCat("'", path, "' is not checked")});
  return note;
}

}  // namespace derivcheck
