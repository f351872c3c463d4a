#ifndef DERIVCHECK_PROJECT_BASELINE_H_
#define DERIVCHECK_PROJECT_BASELINE_H_

#include <compare>
#include <set>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "ast/parsed_file.h"
#include "project/disk_path.h"

namespace derivcheck {

// A stored set of known warnings and notes. Entries have no line numbers, so they still match
// after code moves within its file.
class Baseline {
 public:
  // A missing file is an error unless `may_create` is set.
  static absl::StatusOr<Baseline> Load(const DiskPath& path, bool may_create);
  absl::Status Save() const;

  // `file` is the syntax tree of the diagnostic's file, or null for a manifest.
  bool Contains(const Diagnostic& diagnostic, const ParsedFile* file) const;
  void Add(const Diagnostic& diagnostic, const ParsedFile* file);
  // Removes the entries of `paths`, and those of files that no longer exist.
  void RemoveFiles(std::span<const std::string> paths);

 private:
  struct Entry {
    std::string file;  // Relative to the baseline's directory.
    std::string code;
    std::string declaration;  // The enclosing declarations' names, and the innermost's signature.
    std::string line;         // The source line, with normalized whitespace.

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  std::string GetRelativePath(const std::string& path) const;
  Entry MakeEntry(const Diagnostic& diagnostic, const ParsedFile* file) const;

  DiskPath path_;
  DiskPath working_directory_ = DiskPath::GetWorkingDirectory();
  std::set<Entry> entries_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_BASELINE_H_
