#ifndef DERIVCHECK_TYPECHECK_QUERIES_NAVIGATE_H_
#define DERIVCHECK_TYPECHECK_QUERIES_NAVIGATE_H_

#include <cstdint>
#include <vector>

#include "typecheck/checker.h"

namespace derivcheck {

// Maps an attribute to its original, a `wrt:` entry to its parameter, and the name of an original
// to its derivatives. Declarations in the embedded library have no location.
std::vector<Location> FindDefinitions(Checker& checker, const ParsedFile& file, uint32_t offset);

struct References {
  Location declaration;  // Without a file if there is none to show.
  std::vector<Location> uses;
};

// For an `offset` at an original, one of its derivatives or an `of:` name, returns the `of:` names.
// For an `offset` at a parameter or a `wrt:` entry, returns the parameter's `wrt:` entries.
References FindReferences(Checker& checker, const ParsedFile& file, uint32_t offset);

// For each attribute that overlaps `span` and whose original is not found, returns fixes that name
// a declaration with a matching type and no such derivative: a likely renamed original.
std::vector<Fix> MakeRenamedOriginalFixes(Checker& checker, const ParsedFile& file, Span span);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_QUERIES_NAVIGATE_H_
