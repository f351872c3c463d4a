#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_DIFFERENTIABLE_CONFORMANCE_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_DIFFERENTIABLE_CONFORMANCE_H_

#include "typecheck/autodiff/diagnostic_collector.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

// Checks the `Differentiable` conformance that `context` declares: its explicit or derived
// `TangentVector`, and its `move(by:)`.
void CheckDifferentiableConformance(Sema& sema, const Decl& context,
                                    DiagnosticCollector& collector);

// Diagnoses the stored properties of the types in `decls`, including nested types, whose
// `TangentVector` is derived by a conformance in another file.
void CheckFieldsOfCrossFileConformances(Sema& sema, List<const Decl*> decls,
                                        DiagnosticCollector& collector);

// Where the compiler reports a failed conformance: at a type's name, or at `extension`.
Location GetConformanceLocation(const Decl& context);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_DIFFERENTIABLE_CONFORMANCE_H_
