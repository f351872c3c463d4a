#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_ORIGINAL_LOOKUP_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_ORIGINAL_LOOKUP_H_

#include "typecheck/autodiff/attribute_check.h"

namespace derivcheck {

// Checks the qualifier after `of:`, if there is one.
bool CheckQualifier(AttributeCheck& check);

// Sets the original of a `@derivative` or `@transpose`: the unique declaration with the name after
// `of:` that matches `check.checked.expected_original_type`.
bool CheckOriginal(AttributeCheck& check);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_ORIGINAL_LOOKUP_H_
