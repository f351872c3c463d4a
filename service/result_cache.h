#ifndef DERIVCHECK_SERVICE_RESULT_CACHE_H_
#define DERIVCHECK_SERVICE_RESULT_CACHE_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "service/source_history.h"
#include "typecheck/checker.h"

namespace derivcheck {

class TaskScheduler;

// Keeps the results of one Checker across edits inside bodies: one for each top-level declaration,
// and one for each root of differentiation. Each lists the bodies that it read, and an edit
// discards only the results that list the edited body. See docs/architecture.md.
class ResultCache {
 public:
  // `checker` must outlive the cache.
  explicit ResultCache(Checker& checker);
  ~ResultCache();

  // The result of Checker::Check() for the whole of `file`.
  FileCheckResult CheckDeclarations(const ParsedFile& file);
  // What Checker::CheckBodies() finds in `files`, for the roots in `files` and, in a whole-module
  // build, in the other files of their modules. The findings are not merged.
  BodyFindings CheckBodies(List<const ParsedFile*> files);

  // Whether the checker can outlast an edit of the body of `owner` that results in `edited`.
  bool AcceptsEdit(const Decl& owner, const SourceFile& edited) const;
  // Call after ReparseInPlace(). `original` is the text before the edit.
  void ApplyEdit(const Decl& owner, std::unique_ptr<SourceFile> original);
  // Updates the locations in `result`, which may come from the checker's own caches.
  void Relocate(FileCheckResult& result) const;

  // The number of roots that were checked, as opposed to found in the cache.
  int64_t checked_root_count() const { return checked_root_count_; }

 private:
  struct RootEntry;
  struct DeclEntry;
  struct FileEntry;
  using FileSet = absl::flat_hash_set<FileEntry*>;

  void UpdateFile(FileEntry& entry);
  void UpdateDecl(FileEntry& entry, const DeclRange& range, TaskScheduler& scheduler,
                  DeclEntry& decl);
  void IndexReads(FileEntry& reader, List<const Decl*> reads);
  void IndexFindings(FileEntry& entry, const BodyFindings& findings);
  void Invalidate(FileEntry& entry, const Decl& owner);
  void Relocate(Diagnostic& diagnostic) const;
  void Relocate(BodyFindings& findings) const;

  Checker& checker_;
  SourceHistory history_;
  std::vector<FileEntry> entries_;
  absl::flat_hash_map<const ParsedFile*, FileEntry*> entries_by_file_;
  absl::flat_hash_map<const SourceFile*, FileEntry*> entries_by_source_;
  // For each module, a superset of the files that are not current.
  std::vector<std::vector<FileEntry*>> stale_files_;
  // For each body, a superset of the other files with a result that read it.
  absl::flat_hash_map<const Decl*, FileSet> readers_;
  int64_t checked_root_count_ = 0;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_SERVICE_RESULT_CACHE_H_
