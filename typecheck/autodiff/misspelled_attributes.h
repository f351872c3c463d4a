#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_MISSPELLED_ATTRIBUTES_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_MISSPELLED_ATTRIBUTES_H_

#include "ast/parsed_file.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

// Whether `attribute` names neither a macro nor a type, so that the compiler rejects it.
Tristate IsUndeclaredAttribute(Sema& sema, const ParsedFile& file,
                               const SimilarAttribute& attribute);

Diagnostic DiagnoseMisspelledAttribute(const ParsedFile& file, const SimilarAttribute& attribute);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_MISSPELLED_ATTRIBUTES_H_
