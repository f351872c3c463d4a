#ifndef DERIVCHECK_PARSE_DIFFERENTIATION_USE_H_
#define DERIVCHECK_PARSE_DIFFERENTIATION_USE_H_

#include "ast/parsed_file.h"

// A program in which neither of these holds for any file has nothing to check but its syntax.
namespace derivcheck {

// Whether `file` has a differentiation attribute, or imports `_Differentiation`.
bool DeclaresDifferentiation(const ParsedFile& file);

// Whether `file` may name `Differentiable` in a conformance, or call a differential operator. A
// module that cannot be loaded may export both. This reads the whole text.
bool MayReferenceDifferentiation(const ParsedFile& file);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_DIFFERENTIATION_USE_H_
