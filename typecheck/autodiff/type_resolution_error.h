#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_TYPE_RESOLUTION_ERROR_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_TYPE_RESOLUTION_ERROR_H_

#include <optional>

#include "ast/function.h"
#include "diagnostics/diagnostic.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

// The result of resolving a TypeRepr. `diagnostic` is set for a definite error, `unknown_reason`
// for an inconclusive result, and neither on success.
struct TypeResolutionError {
  std::optional<Diagnostic> diagnostic;
  const Unknown* unknown_reason = nullptr;

  bool exists() const { return diagnostic || unknown_reason != nullptr; }
};

TypeResolutionError FindTypeResolutionError(Sema& sema, GenericEnvironment& environment,
                                            const TypeRepr& type_repr, const Decl& context);
// Checks the parameter and result types of `function` under its own generic signature.
TypeResolutionError FindTypeResolutionError(Sema& sema, const Function& function);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_TYPE_RESOLUTION_ERROR_H_
