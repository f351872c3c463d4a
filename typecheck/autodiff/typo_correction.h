#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_TYPO_CORRECTION_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_TYPO_CORRECTION_H_

#include <vector>

#include "typecheck/sema/sema.h"

namespace derivcheck {

// A bounded number of the declarations adjacent to `from`, in its type or at file scope.
List<const Decl*> GetAdjacentDecls(const Decl& from, bool is_at_file_scope);

// The element of `names` that is closest to `misspelled_name`, or empty if none is close.
Name FindTypoCorrection(Name misspelled_name, const std::vector<Name>& names);

// The candidates for typo correction in `from`: the members of `nominal`, or the top-level names if
// it is null. A very large scope is limited to the declarations adjacent to `from`.
std::vector<Name> CollectNamesInScope(Sema& sema, const Decl* nominal, const Decl& from,
                                      bool types_only);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_TYPO_CORRECTION_H_
