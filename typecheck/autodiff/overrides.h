#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_OVERRIDES_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_OVERRIDES_H_

#include "typecheck/autodiff/attribute_checker.h"
#include "typecheck/autodiff/conformance_checker.h"
#include "typecheck/autodiff/diagnostic_collector.h"

namespace derivcheck {

// Checks that the methods in a class, a class's extension or a protocol repeat the
// `@differentiable` attributes of those that they override.
void CheckOverrides(Sema& sema, AttributeChecker& attributes, ConformanceChecker& conformances,
                    const Decl& context, DiagnosticCollector& collector);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_OVERRIDES_H_
