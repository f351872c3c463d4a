#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_DESCRIPTIONS_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_DESCRIPTIONS_H_

#include <string>
#include <vector>

#include "typecheck/analysis/task_analysis.h"

namespace derivcheck {

// The phrases and notes that the diagnostics about bodies share.

// In quotes, with the types that tell the overloads apart: `'Float.+(Float, Float) -> Float'`.
std::string DescribeFunction(Sema& sema, const Function& function);
// The callee of the kCall or kFunction `instruction`.
std::string DescribeCallee(const TaskAnalysis& analysis, const ir::Instruction& instruction);
// As in "'f(_:)'" or "this closure".
std::string DescribeProcedure(Sema& sema, const ir::Procedure& procedure);
// The quoted name or short source text of `value`, or else "this value".
std::string DescribeValue(const TaskAnalysis& analysis, ir::ValueId value);
std::string DescribeType(const TaskAnalysis& analysis, ir::ValueId value);
// The name or operator of the expression that defines `value`, or else its declaration.
Location GetValueLocation(const TaskAnalysis& analysis, ir::ValueId value);
ir::ValueId GetFirstActiveArgument(const TaskAnalysis& analysis, const ActiveCall& call);

// Adds notes that lead from the varied `value`, unless it is kNone, to a wrt parameter, and from
// the task to the attribute or conversion that requests it.
Diagnostic WithDerivation(Diagnostic diagnostic, const TaskAnalysis& analysis, ir::ValueId value);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_DESCRIPTIONS_H_
