#ifndef DERIVCHECK_TYPECHECK_HAZARDS_BODY_HAZARD_CHECK_H_
#define DERIVCHECK_TYPECHECK_HAZARDS_BODY_HAZARD_CHECK_H_

#include <optional>
#include <utility>
#include <vector>

#include "typecheck/analysis/descriptions.h"
#include "typecheck/analysis/task_scheduler.h"
#include "typecheck/hazards/effect_analysis.h"

namespace derivcheck {

// The search for hazards in one task that has no errors.
struct BodyHazardCheck {
  BodyHazardCheck(const TaskAnalysis& analysis, EffectAnalysis& effects,
                  std::vector<Diagnostic>& diagnostics)
      : analysis(analysis),
        sema(analysis.context.sema),
        procedure(analysis.procedure),
        effects(effects),
        diagnostics(diagnostics) {}

  // It is computed on first use, since most bodies have no construct that needs it.
  FlowFrame GetFrame() {
    if (!flow)
      flow.emplace(analysis.context, analysis.spaces, procedure, analysis.task.config.parameters);
    return {*analysis.task.unit, procedure, analysis.spaces, *flow};
  }
  // Whether the gradient of the task's result depends on that of `value`.
  bool IsGradientUsed(ir::ValueId value) const {
    return analysis.activity.IsUseful(value) &&
           CanCarryGradient(analysis.context, analysis.spaces, analysis.GetType(value));
  }
  // Whether that holds for a result or an `inout` argument of `instruction`, or it returns.
  bool IsGradientUsed(const ir::Instruction& instruction) const;
  Location GetLocation(const ir::Instruction& instruction) const {
    return analysis.GetLocation(instruction.origin.anchor);
  }
  // Adds a note about the task's root after `notes`.
  void Warn(Diagnostic diagnostic, std::vector<Note> notes = {}) {
    diagnostic.notes = std::move(notes);
    diagnostics.push_back(WithDerivation(std::move(diagnostic), analysis, ir::kNone));
  }

  const TaskAnalysis& analysis;
  Sema& sema;
  const ir::Procedure& procedure;
  EffectAnalysis& effects;
  std::vector<Diagnostic>& diagnostics;
  std::optional<GradientFlow> flow;
  size_t throwing_call_count = 0;
};

void CheckLostGradients(BodyHazardCheck& check);
void CheckTernaries(BodyHazardCheck& check);
void CheckClassReads(BodyHazardCheck& check);
void CheckConstantResults(BodyHazardCheck& check);
void CheckOptionalLoopExits(BodyHazardCheck& check);
void CheckEmptyTangents(BodyHazardCheck& check);

void CheckMemberwiseCall(BodyHazardCheck& check, const ActiveCall& call);
void CheckThrowingCall(BodyHazardCheck& check, const ActiveCall& call);
void CheckExistentialCall(BodyHazardCheck& check, const ActiveCall& call);
void CheckOverridableCall(BodyHazardCheck& check, const ActiveCall& call);
// Of a call or conversion at `location` in `caller` that uses the derivative `source`.
void CheckClientUse(AnalysisContext& context, const Decl& caller, const DerivativeSource& source,
                    Location location, std::vector<Diagnostic>& diagnostics);
// Of any `call` in `procedure`, whether or not it is differentiated.
void CheckReduceCall(AnalysisContext& context, const ir::Unit& unit, const ir::Procedure& procedure,
                     const ir::Instruction& call, std::vector<Diagnostic>& diagnostics);
void CheckConversionHazards(AnalysisContext& context, const Conversion& conversion,
                            std::vector<Diagnostic>& diagnostics);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_HAZARDS_BODY_HAZARD_CHECK_H_
