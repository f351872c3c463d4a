#ifndef DERIVCHECK_PARSE_UNDECIDED_CODE_H_
#define DERIVCHECK_PARSE_UNDECIDED_CODE_H_

#include "ast/parsed_file.h"
#include "parse/directives.h"

namespace derivcheck {

// Records in the parsed `file` what the unparsed `region` may declare and import, and warns if it
// contains differentiation code.
void RecordUndecidedCode(const UndecidedRegion& region, ParsedFile& file);

// Records in `file` the declarations and imports at `span`, which a syntax error has hidden.
void ScanHiddenDeclarations(Span span, ParsedFile& file);

// Records that a syntax error may hide members of the types at and around `scope`, which may be
// null.
void AddMemberOwners(const Decl* scope, ParsedFile& file);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_UNDECIDED_CODE_H_
