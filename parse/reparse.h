#ifndef DERIVCHECK_PARSE_REPARSE_H_
#define DERIVCHECK_PARSE_REPARSE_H_

#include "ast/parsed_file.h"

namespace derivcheck {

// Returns the function or accessor whose body contains every difference between `file.source` and
// `edited`. Returns null if there is none, or if the difference may affect a declaration.
const Decl* FindEditedBody(const ParsedFile& file, const SourceFile& edited);

// Parses `edited` into the memory of `file`. `owner` is the result of FindEditedBody(). The parser
// skips that body, so it repeats its allocations: every node keeps its address, and gets the spans
// and names of `edited`. Returns false, and leaves `file` unusable, if the tree has another shape.
bool ReparseInPlace(ParsedFile& file, const SourceFile& edited, const Decl& owner);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_REPARSE_H_
