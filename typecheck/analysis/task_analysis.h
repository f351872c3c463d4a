#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_TASK_ANALYSIS_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_TASK_ANALYSIS_H_

#include <vector>

#include "typecheck/analysis/activity.h"
#include "typecheck/analysis/analysis_context.h"

namespace derivcheck {

// A call that swiftc differentiates.
struct ActiveCall {
  const ir::Instruction* instruction = nullptr;
  IndexMask parameters = 0;  // The active operands.
  IndexMask results = 0;
  DerivativeSource source;
  size_t error_index = 0;  // Into TaskAnalysis::errors, if `source` is a failure.

  const ir::Callee& callee() const { return *instruction->callee; }
};

// All that is known about one task. CheckDifferentiability() fills in the results.
struct TaskAnalysis {
  TaskAnalysis(AnalysisContext& context, const Task& task)
      : context(context),
        task(task),
        procedure(task.procedure()),
        spaces(context.sema, *task.config.signature, *procedure.decl),
        activity(procedure, task.config, spaces, context.tangents) {}
  TaskAnalysis(const TaskAnalysis&) = delete;

  Location GetLocation(Span span) const { return task.unit->GetLocation(span); }
  Type GetType(ir::ValueId value) const { return procedure.values[value].type; }
  Tristate HasTangent(ir::ValueId value) const {
    return context.tangents.HasTangent(spaces, GetType(value));
  }

  AnalysisContext& context;
  const Task& task;
  const ir::Procedure& procedure;
  const TangentSpaces spaces;
  Activity activity;  // With a barrier at each value that has an error.

  std::vector<ActiveCall> calls;
  std::vector<Diagnostic> errors;
  // The first reason for which the task is unverified, and where it applies.
  const Unknown* unknown_reason = nullptr;
  Span unknown_span;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_TASK_ANALYSIS_H_
