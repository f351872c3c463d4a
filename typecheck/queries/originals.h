#ifndef DERIVCHECK_TYPECHECK_QUERIES_ORIGINALS_H_
#define DERIVCHECK_TYPECHECK_QUERIES_ORIGINALS_H_

#include <string>
#include <vector>

#include "typecheck/checker_state.h"
#include "typecheck/queries/source_lookup.h"

namespace derivcheck {

// The name after `of:` without argument labels, such as `f`, `init` or `subscript.set`.
std::string GetBaseName(const Function& function);

struct OriginalCandidate {
  const Function* function = nullptr;
  bool matches = false;  // Whether its type matches the derivative.
};

// The declarations whose names start with `prefix` that `of:` can name at `insertion_context`.
// Those with a matching type come first, then those in `file`. Top-level declarations of the
// embedded library are excluded.
std::vector<OriginalCandidate> FindOriginalCandidates(Sema& sema, const ParsedFile& file,
                                                      InsertionContext insertion_context,
                                                      Name prefix);

// The shortest name that distinguishes `original` from its overloads.
std::string GetUnambiguousName(Sema& sema, const Function& original);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_QUERIES_ORIGINALS_H_
