#ifndef DERIVCHECK_TYPECHECK_HAZARDS_HAZARD_CHECK_H_
#define DERIVCHECK_TYPECHECK_HAZARDS_HAZARD_CHECK_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "typecheck/analysis/analysis_context.h"
#include "typecheck/autodiff/attribute_check.h"
#include "typecheck/hazards/hazard_candidate_index.h"

namespace derivcheck {

// The search for hazards in one part of a file.
struct HazardCheck {
  bool IsBefore(Version version) const { return sema.options.compiler < version; }
  TangentSpaces GetTangentSpaces(const DifferentiabilityWitness& witness) const {
    return {sema, witness.signature(), witness.attached_decl()};
  }
  bool IsInThisModule(const Decl& decl) const {
    return &sema.modules.GetParentModule(decl) == &module;
  }
  // A derivative that failed its check may be the pullback that seems to be missing. Call this
  // last, since it checks the derivatives of every overload.
  bool AreAllDerivativesValid(const DifferentiabilityWitness& witness) const {
    return !attributes.HasFailedDerivative(*witness.original, module);
  }
  Note MakeOriginalNote(const DifferentiabilityWitness& witness) const {
    return MakeNote(sema, *witness.original->decl, "this is the original");
  }

  // A function with several attributes gets each warning once. A fix with no edits is omitted.
  void Warn(Diagnostic diagnostic, std::vector<Note> notes, Fix fix = {});

  Sema& sema;
  AnalysisContext& analysis;
  AttributeChecker& attributes;
  DifferentiabilityWitnessTable& witness_table;
  HazardCandidateIndex& candidate_index;
  const ParsedFile& file;
  const DeclRange& part;
  ModuleScope& module;
  std::vector<Diagnostic>& diagnostics;
  absl::flat_hash_set<std::pair<uint32_t, std::string>> emitted_diagnostics;
};

// The release that fixed several hazards.
inline constexpr Version kSwift63{6, 3};

// Of a custom derivative. `all` holds every registration of its original that is visible in its
// module.
void CheckPullbackOrder(HazardCheck& check, const DifferentiabilityWitness& derivative);
void CheckParameterNames(HazardCheck& check, const DifferentiabilityWitness& derivative);
void CheckDerivativeBody(HazardCheck& check, const DifferentiabilityWitness& derivative);
void CheckEffects(HazardCheck& check, const DifferentiabilityWitness& derivative);
void CheckEmitIntoClient(HazardCheck& check, const DifferentiabilityWitness& derivative);
void CheckIgnoredDerivative(HazardCheck& check, const DifferentiabilityWitness& derivative,
                            const DifferentiabilityWitnesses& all);
void CheckDuplicateWitness(HazardCheck& check, const DifferentiabilityWitness& derivative,
                           const DifferentiabilityWitnesses& all);
void CheckInlinableOriginal(HazardCheck& check, const DifferentiabilityWitness& derivative,
                            const DifferentiabilityWitnesses& all);

// Of a `@differentiable` attribute.
void CheckFixedParameter(HazardCheck& check, const DifferentiabilityWitness& attribute,
                         bool has_pullback);

// Of a conformance that `context` declares.
void CheckConformance(HazardCheck& check, const Decl& context,
                      const CheckedConformance& conformance);

// Of the file.
void CheckImportedDuplicates(HazardCheck& check);

// Of the part.
void CheckFunctionParameters(HazardCheck& check);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_HAZARDS_HAZARD_CHECK_H_
