#ifndef DERIVCHECK_TYPECHECK_CHECKER_STATE_H_
#define DERIVCHECK_TYPECHECK_CHECKER_STATE_H_

#include <optional>

#include "typecheck/analysis/analysis_context.h"
#include "typecheck/autodiff/attribute_checker.h"
#include "typecheck/autodiff/conformance_checker.h"
#include "typecheck/checker.h"
#include "typecheck/hazards/hazard_checker.h"
#include "typecheck/infer/type_inference.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

struct Checker::State {
  explicit State(const Program& program)
      : sema(program),
        inference(sema),
        conversion_candidates(sema),
        attributes(sema,
                   [this](const Function& original, uint32_t index) {
                     // The verdict of an attribute depends on the result.
                     bool may_write = false;
                     sema.bodies.reads().Pin([&] {
                       may_write = hazards.effects().MayWriteThroughClass(original, index);
                     });
                     return may_write;
                   }),
        conformances(sema, attributes),
        witnesses(sema, attributes, conformances),
        analysis(sema, inference, attributes, witnesses),
        hazards(analysis, conformances) {}

  TaskScheduler MakeScheduler() { return {analysis, conversion_candidates, hazards}; }
  // Discards everything that is derived from bodies, unless it is pinned; see BodyReadLog.
  void ClearBodyCaches() {
    analysis.units.Clear();
    hazards.effects().ClearSummaries();
  }

  Sema sema;
  TypeInference inference;
  ConversionCandidateFinder conversion_candidates;
  AttributeChecker attributes;
  ConformanceChecker conformances;
  DifferentiabilityWitnessTable witnesses;
  AnalysisContext analysis;
  HazardChecker hazards;
  std::optional<TaskScheduler> scheduler;  // Of Checker::CheckBodies().
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_CHECKER_STATE_H_
