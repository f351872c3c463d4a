#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_LAYOUT_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_LAYOUT_H_

#include "typecheck/sema/sema.h"

namespace derivcheck {

// Whether values of the reduced `type` are certainly passed in registers, not by address. Some
// defects of the compiler arise only for such types.
bool IsLoadable(Sema& sema, Type type);
// Whether they are loadable and hold no reference, so that a copy needs no instruction.
bool IsTrivial(Sema& sema, Type type);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_LAYOUT_H_
