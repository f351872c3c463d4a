#ifndef DERIVCHECK_TYPECHECK_INFER_OVERLOAD_RANKING_H_
#define DERIVCHECK_TYPECHECK_INFER_OVERLOAD_RANKING_H_

#include "typecheck/infer/call_solver.h"

namespace derivcheck {

// Whether the declaration of `a` is strictly more specialized than that of `b`. Of `b`, only the
// choice and the matching of arguments are needed.
bool IsMoreSpecialized(TypeRelations& relations, const ModuleScope& from_module,
                       const ArgumentList& arguments, const CallSolution& a, const CallSolution& b);

// Whether `a` is preferred to `b`, where both apply to `arguments` with the same score.
bool IsBetterOverload(TypeRelations& relations, const ModuleScope& from_module,
                      const ArgumentList& arguments, const CallSolution& a, const CallSolution& b);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_OVERLOAD_RANKING_H_
