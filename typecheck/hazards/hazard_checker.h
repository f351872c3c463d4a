#ifndef DERIVCHECK_TYPECHECK_HAZARDS_HAZARD_CHECKER_H_
#define DERIVCHECK_TYPECHECK_HAZARDS_HAZARD_CHECKER_H_

#include <vector>

#include "typecheck/analysis/task_scheduler.h"
#include "typecheck/hazards/effect_analysis.h"
#include "typecheck/hazards/hazard_candidate_index.h"

namespace derivcheck {

// Warns of code that the compiler accepts and then gets wrong. See docs/hazards.md.
class HazardChecker : public TaskObserver {
 public:
  HazardChecker(AnalysisContext& analysis, ConformanceChecker& conformances)
      : analysis_(analysis), conformances_(conformances), effects_(analysis) {}

  // Appends the warnings about the declarations in `part`. They may depend on bodies, in any file.
  void Check(const DeclRange& part, std::vector<Diagnostic>& diagnostics);

  // These give the warnings about differentiated code.
  void VisitTask(const TaskAnalysis& analysis, std::vector<Diagnostic>& diagnostics) override;
  void VisitConversion(const Conversion& conversion, std::vector<Diagnostic>& diagnostics) override;

  EffectAnalysis& effects() { return effects_; }

 private:
  AnalysisContext& analysis_;
  ConformanceChecker& conformances_;
  EffectAnalysis effects_;
  HazardCandidateIndex candidate_index_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_HAZARDS_HAZARD_CHECKER_H_
