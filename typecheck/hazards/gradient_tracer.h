#ifndef DERIVCHECK_TYPECHECK_HAZARDS_GRADIENT_TRACER_H_
#define DERIVCHECK_TYPECHECK_HAZARDS_GRADIENT_TRACER_H_

#include "typecheck/analysis/task_analysis.h"

// swiftc takes many values for active whose gradient is zero, and losing that gradient is harmless.
// These functions rule such values out. Each returns true if it cannot follow the flow.
namespace derivcheck {

// Whether the operand `value` of `instruction` depends on a wrt parameter there. If `value` is
// kNone, whether any operand does.
bool MayDependOnParameter(const TaskAnalysis& analysis, const ir::Instruction& instruction,
                          ir::ValueId value = ir::kNone);

bool MayResultDependOnParameter(const TaskAnalysis& analysis);

// Whether a result of the task depends on the use of the object `value` by `instruction`.
bool MayUseReachResult(const TaskAnalysis& analysis, const ir::Instruction& instruction,
                       ir::ValueId value);

// Whether a result of the task depends on an output of `instruction`.
bool MayOutputReachResult(const TaskAnalysis& analysis, const ir::Instruction& instruction);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_HAZARDS_GRADIENT_TRACER_H_
