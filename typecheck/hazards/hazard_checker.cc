#include "typecheck/hazards/hazard_checker.h"

#include "typecheck/hazards/body_hazard_check.h"
#include "typecheck/hazards/hazard_check.h"

namespace derivcheck {
namespace {

void CheckWitness(HazardCheck& check, const DifferentiabilityWitness& witness) {
  const DifferentiabilityWitnesses all =
      check.witness_table.GetWitnesses(*witness.original, check.module);
  if (witness.is_custom()) {
    CheckPullbackOrder(check, witness);
    CheckParameterNames(check, witness);
    CheckDerivativeBody(check, witness);
    CheckEffects(check, witness);
    CheckEmitIntoClient(check, witness);
    CheckIgnoredDerivative(check, witness, all);
    CheckDuplicateWitness(check, witness, all);
    CheckInlinableOriginal(check, witness, all);
    return;
  }
  if (witness.Is(DifferentiabilityWitness::Kind::kAttribute) &&
      FindBodyDecl(*witness.original) != nullptr)
    CheckFixedParameter(check, witness, HasPullbackFor(witness, all));
}

}  // namespace

void HazardCheck::Warn(Diagnostic diagnostic, std::vector<Note> notes, Fix fix) {
  if (!emitted_diagnostics.emplace(diagnostic.location.span.begin, diagnostic.message).second)
    return;
  diagnostic.notes = std::move(notes);
  diagnostics.push_back(WithFix(std::move(diagnostic), std::move(fix)));
}

void HazardChecker::Check(const DeclRange& part, std::vector<Diagnostic>& diagnostics) {
  HazardCheck check{.sema = analysis_.sema,
                    .analysis = analysis_,
                    .attributes = analysis_.attributes,
                    .witness_table = analysis_.witnesses,
                    .candidate_index = candidate_index_,
                    .file = *part.file,
                    .part = part,
                    .module = analysis_.sema.modules.GetParentModule(*part.file),
                    .diagnostics = diagnostics};
  for (const DifferentiabilityWitness& witness : analysis_.witnesses.CollectWitnesses(part))
    CheckWitness(check, witness);
  for (const Decl* context : part.inheriting_decls()) {
    for (const CheckedConformance& conformance : conformances_.GetCheckedConformances(*context))
      CheckConformance(check, *context, conformance);
  }
  if (part.span.begin == 0) CheckImportedDuplicates(check);
  CheckFunctionParameters(check);
}

void HazardChecker::VisitTask(const TaskAnalysis& analysis, std::vector<Diagnostic>& diagnostics) {
  if (!analysis.errors.empty()) return;
  BodyHazardCheck check(analysis, effects_, diagnostics);
  for (const ActiveCall& call : analysis.calls) {
    CheckMemberwiseCall(check, call);
    CheckThrowingCall(check, call);
    CheckExistentialCall(check, call);
    CheckOverridableCall(check, call);
    CheckReduceCall(analysis_, *analysis.task.unit, analysis.procedure, *call.instruction,
                    diagnostics);
    CheckClientUse(analysis_, *analysis.procedure.decl, call.source,
                   check.GetLocation(*call.instruction), diagnostics);
  }
  CheckLostGradients(check);
  CheckTernaries(check);
  CheckClassReads(check);
  CheckConstantResults(check);
  CheckOptionalLoopExits(check);
  CheckEmptyTangents(check);
}

void HazardChecker::VisitConversion(const Conversion& conversion,
                                    std::vector<Diagnostic>& diagnostics) {
  CheckConversionHazards(analysis_, conversion, diagnostics);
}

}  // namespace derivcheck
