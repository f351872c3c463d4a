#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_CALL_DIAGNOSTICS_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_CALL_DIAGNOSTICS_H_

#include <string_view>

#include "typecheck/analysis/descriptions.h"

namespace derivcheck {

// A use of a function whose derivative was not found.
struct FailedLookup {
  const ir::Callee& callee;
  IndexMask wrt = 0;
  const DerivativeSource& source;
  Location location;
  std::string_view callee_name;  // Quoted.
  std::string_view subject;      // What cannot be differentiated, as in "the call to 'f'".
};

// The error without its derivation.
Diagnostic DiagnoseFailedLookup(const FailedLookup& lookup, const TangentSpaces& caller);

Diagnostic DiagnoseCall(const TaskAnalysis& analysis, const ActiveCall& call);
// `user` is a call or the start of a loop.
Diagnostic DiagnoseArgument(const TaskAnalysis& analysis, const ir::Instruction& user,
                            ir::ValueId argument);
Diagnostic DiagnoseNoDerivativeArgument(const TaskAnalysis& analysis, const ir::Instruction& call,
                                        size_t index);
Diagnostic DiagnoseResult(const TaskAnalysis& analysis, const ActiveCall& call, ir::ValueId result);
Diagnostic DiagnoseBarrierElement(const TaskAnalysis& analysis, const ir::Instruction& call);
// `call` is to a memberwise initializer.
Diagnostic DiagnoseWrappedProperty(const TaskAnalysis& analysis, const ActiveCall& call,
                                   const Decl& property, const Decl& wrapper);
Diagnostic DiagnoseIteration(const TaskAnalysis& analysis, const ir::Instruction& iterate);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_CALL_DIAGNOSTICS_H_
