#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_DIFFERENTIABILITY_CHECK_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_DIFFERENTIABILITY_CHECK_H_

#include "typecheck/analysis/task_analysis.h"

namespace derivcheck {

// Finds every reason for which swiftc cannot differentiate the task. Where swiftc stops at a value,
// this continues as if the value were wrapped in `withoutDerivative(at:)`, so that no error is a
// mere consequence of another.
void CheckDifferentiability(TaskAnalysis& analysis);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_DIFFERENTIABILITY_CHECK_H_
