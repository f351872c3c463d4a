#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_REWRITES_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_REWRITES_H_

#include "typecheck/analysis/call_diagnostics.h"

namespace derivcheck {

// The fixes for errors in bodies. Each has no edits where it does not apply. Only a fix that cannot
// change a gradient is safe, and one that can discard a gradient is never applied unasked.

// Wraps a call whose result is not differentiable in `withoutDerivative(at:)`.
Fix MakeWithoutDerivativeFix(const TaskAnalysis& analysis, const ir::Instruction& call);
// Replaces `map` or `reduce` on an array with its differentiable counterpart.
Fix MakeHigherOrderFix(const TaskAnalysis& analysis, const ActiveCall& call);
// Turns a loop over an array's elements into one over its indices.
Fix MakeIndexLoopFix(const TaskAnalysis& analysis, const ir::Instruction& iterate);
// Adds `@differentiable` to a callee of the same module.
Fix MakeAttributeFix(const FailedLookup& lookup, const TangentSpaces& caller);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_REWRITES_H_
