#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_ANALYSIS_CONTEXT_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_ANALYSIS_CONTEXT_H_

#include "typecheck/analysis/derivative_lookup.h"
#include "typecheck/analysis/tangent_cache.h"
#include "typecheck/analysis/unit_cache.h"

namespace derivcheck {

// The caches that all the analyses of bodies share.
struct AnalysisContext {
  AnalysisContext(Sema& sema, TypeInference& inference, AttributeChecker& attributes,
                  DifferentiabilityWitnessTable& witnesses)
      : sema(sema),
        attributes(attributes),
        witnesses(witnesses),
        derivatives(sema, attributes, witnesses),
        units(sema, inference) {}

  Sema& sema;
  AttributeChecker& attributes;
  DifferentiabilityWitnessTable& witnesses;
  DerivativeLookup derivatives;
  TangentCache tangents;
  UnitCache units;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_ANALYSIS_CONTEXT_H_
