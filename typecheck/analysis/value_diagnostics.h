#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_VALUE_DIAGNOSTICS_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_VALUE_DIAGNOSTICS_H_

#include <optional>

#include "typecheck/analysis/descriptions.h"

namespace derivcheck {

// The errors about a procedure's control flow, and about active values that no call receives.

Diagnostic DiagnoseMissingReturn(const TaskAnalysis& analysis);
Diagnostic DiagnoseBooleanSwitch(const TaskAnalysis& analysis, const ir::Instruction& branch);
Diagnostic DiagnoseEnum(const TaskAnalysis& analysis, ir::ValueId value);
Diagnostic DiagnoseValue(const TaskAnalysis& analysis, ir::ValueId value);
// `call` is the nested function call or closure that captures `variable`; null if the task captures
// it.
Diagnostic DiagnoseCapturedVariable(const TaskAnalysis& analysis, ir::ValueId variable,
                                    const ir::Instruction* call);
Diagnostic DiagnoseGlobalWrite(const TaskAnalysis& analysis, ir::ValueId global,
                               const ir::Instruction& write);
Diagnostic DiagnoseTangentProperty(const TaskAnalysis& analysis, Location location,
                                   ir::ValueId value, const Decl& property,
                                   const TangentProperty& tangent);
// Nothing for `__shared` and `__owned`, which swiftc can differentiate.
std::optional<Diagnostic> DiagnoseOwnership(const TaskAnalysis& analysis, const Function& function,
                                            ir::ValueId parameter);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_VALUE_DIAGNOSTICS_H_
