#ifndef DERIVCHECK_SERVICE_CHECKER_POOL_H_
#define DERIVCHECK_SERVICE_CHECKER_POOL_H_

#include <memory>
#include <utility>
#include <vector>

#include "service/result_cache.h"
#include "typecheck/checker.h"

namespace derivcheck {

// Checks the files of one program on several threads. Each thread has its own Checker and a
// contiguous sequence of DeclRanges. Threads share only the immutable syntax trees.
class CheckerPool {
 public:
  explicit CheckerPool(Program program) : program_(std::move(program)), checkers_(1) {}

  Checker& first() { return GetChecker(0); }

  // Returns one result for each of `files`. The results do not depend on `jobs`.
  std::vector<FileCheckResult> Check(List<const ParsedFile*> files, int jobs);
  // The same results, on one thread, reusing those of earlier calls.
  std::vector<FileCheckResult> CheckWithCache(List<const ParsedFile*> files);
  ResultCache& GetCache();

  // If `edited` differs from `source` only inside one body of `file`, moves it to `source` and
  // updates `file` and this pool. Otherwise returns false, and both must be discarded.
  bool TryEditBody(ParsedFile& file, std::unique_ptr<SourceFile>& source,
                   std::unique_ptr<SourceFile>& edited);

 private:
  Checker& GetChecker(size_t index);

  Program program_;
  std::vector<std::unique_ptr<Checker>> checkers_;  // Created on first use.
  std::unique_ptr<ResultCache> cache_;              // Of the first checker. Created on first use.
};

}  // namespace derivcheck

#endif  // DERIVCHECK_SERVICE_CHECKER_POOL_H_
