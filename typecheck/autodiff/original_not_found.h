#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_ORIGINAL_NOT_FOUND_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_ORIGINAL_NOT_FOUND_H_

#include <string>

#include "typecheck/autodiff/original_candidates.h"

namespace derivcheck {

// Rejects an attribute whose `of:` names no declaration, and suggests the likely intended one.
bool RejectOriginalNotFound(AttributeCheck& check, OriginalCandidateLookup& candidates);

// Replaces the name, labels and accessor after `of:` with `name`. The fix is display-only, since
// the intended original may be in a file that the checker has not seen.
Fix MakeRenameOriginalFix(const AttributeCheck& check, const std::string& name);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_ORIGINAL_NOT_FOUND_H_
