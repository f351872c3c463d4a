#ifndef DERIVCHECK_SERVICE_UNVERIFIED_AGGREGATOR_H_
#define DERIVCHECK_SERVICE_UNVERIFIED_AGGREGATOR_H_

#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "diagnostics/report.h"
#include "service/options.h"
#include "typecheck/checker.h"

namespace derivcheck {

// Whether `code` reports source code that was not read, and so may contain attributes. Each such
// diagnostic counts as one unverified item in the summary.
bool MayHideAttributes(Code code);

// Whether `strict` makes `code` an error: something was not checked, or swiftc rejects it.
bool FailsStrictMode(Code code);

// Converts unverified items to diagnostics. Items that depend on a missing module are reported once
// for that module, and all others individually. Bodies produce notes, and the rest warnings.
class UnverifiedAggregator {
 public:
  // Files must be added in path order.
  void AddFile(const ParsedFile& file, const Module& module, std::vector<Unverified> items);
  // One syntax error can leave hundreds of items unverified. If `has_syntax_error` returns true,
  // this replaces all but the first few individual diagnostics by a count.
  void LimitAfterSyntaxError(absl::FunctionRef<bool()> has_syntax_error);
  // `is_declared` returns whether the workspace has a module of that name, even without files.
  void AppendToReport(Report& report, absl::FunctionRef<bool(Name)> is_declared);

 private:
  struct MissingModuleGroup {
    std::array<int, 4> counts = {};  // Indexed by Unverified::Subject.
    bool may_be_fetched = false;
    std::map<size_t, Note> examples;  // By the order in which their items were added.
  };
  struct ModuleListGroup {
    List<Name> modules;
    MissingModuleGroup group;
  };

  std::vector<const ParsedFile*> files_;
  // Keyed by the address of Unverified::missing_modules and the code of the group's diagnostic.
  // Many items share one list, so this avoids visiting each module for each item.
  std::map<std::pair<const Name*, Code>, ModuleListGroup> list_groups_;
  size_t item_count_ = 0;
  std::vector<Diagnostic> individual_diagnostics_;
  int attribute_count_ = 0;
};

// Replaces the `unverified` and `unverified-body` diagnostics above the per-file limit by a count.
void LimitUnverified(std::vector<Diagnostic>& diagnostics);

}  // namespace derivcheck

#endif  // DERIVCHECK_SERVICE_UNVERIFIED_AGGREGATOR_H_
