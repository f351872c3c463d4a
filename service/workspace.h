#ifndef DERIVCHECK_SERVICE_WORKSPACE_H_
#define DERIVCHECK_SERVICE_WORKSPACE_H_

#include <list>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/report.h"
#include "service/checker_pool.h"
#include "service/options.h"

namespace derivcheck {

// Modules and their files, in memory. Changes are cheap, because parsing and checking are deferred
// until a query. Not thread-safe. All results, including reports, are valid until the next change.
class Workspace {
 public:
  Workspace() = default;
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  const Options& options() const { return options_; }
  void SetOptions(Options options);

  // Adds a module, or replaces its settings and keeps its files.
  void SetModule(Module module);
  // Removes its files too.
  void RemoveModule(std::string_view name);
  const Module* FindModule(std::string_view name) const;

  // Adds or replaces a file, and adds its module if that is new. `path` is only an identifier, and
  // belongs to one module. Reserve SourceFile::kPadding extra bytes in `text` to avoid a copy.
  void SetFile(std::string_view module, std::string_view path, std::string text);
  void RemoveFile(std::string_view path);

  // These return null for an unknown path.
  const Module* ModuleOf(std::string_view path) const;
  const SourceFile* Source(std::string_view path) const;
  const ParsedFile* Parsed(std::string_view path);

  // Returns the sorted paths of the files that are not in dependencies.
  std::vector<std::string> OwnFiles() const;
  std::vector<std::string> AllFiles() const;
  size_t FileCount() const { return files_.size(); }
  // Returns the modules that any file imports, whether or not they are loaded.
  std::set<std::string> Imports();
  // Like Imports(), but parses and searches only the files at `paths`, which must exist.
  std::set<std::string> CollectImports(std::span<const std::string> paths);
  // Returns the values of the `#if` conditions in the files of `module`.
  Conditions ConditionsOf(const Module& module) const;

  Checker& checker() { return checkers().first(); }
  // Whether the checker exists. A change discards it, except for an incremental edit of a body.
  bool HasChecker() const { return checkers_ != nullptr; }
  // The number of roots of differentiation that missed the cache, since the checker was created.
  int64_t CountCacheMisses() { return checkers().GetCache().checked_root_count(); }

  // The edits in a report are normalized: they use their file's line endings, and a deletion
  // includes the whitespace or empty line that it would leave.
  Report Check() { return Check(OwnFiles()); }
  Report CheckFile(const std::string& path) { return Check({&path, 1}); }
  // Skips unknown paths. `project_diagnostics` are added to the report, and filtered like the rest.
  Report Check(std::span<const std::string> paths,
               std::vector<Diagnostic> project_diagnostics = {});

 private:
  struct File {
    const Module* module = nullptr;
    std::unique_ptr<SourceFile> source;
    std::unique_ptr<ParsedFile> parsed;     // Parsed lazily.
    bool may_have_ignore_comments = false;  // Set together with `parsed`.
  };

  const File* FindFile(std::string_view path) const;
  void ParseChangedFiles();
  void ParseFiles(std::vector<File*> files);
  CheckerPool& checkers();
  void ApplyIgnoreComments(std::span<const File* const> files,
                           std::span<const FileCheckResult> results,
                           std::vector<Diagnostic>& diagnostics) const;
  void ApplyOptions(std::vector<Diagnostic>& diagnostics) const;
  void PrepareFixes(Diagnostic& diagnostic) const;

  Options options_;
  std::map<std::string, Module, std::less<>> modules_;
  std::map<std::string, File, std::less<>> files_;
  bool conditions_changed_ = false;

  // The source of the placeholder files, which represent the missing declarations of incomplete
  // modules.
  SourceFile placeholder_source_{"", ""};
  std::list<ParsedFile> placeholder_files_;

  std::unique_ptr<LibraryAstCache> library_;  // It outlasts edits.
  std::unique_ptr<CheckerPool> checkers_;     // Created on first use.
};

}  // namespace derivcheck

#endif  // DERIVCHECK_SERVICE_WORKSPACE_H_
