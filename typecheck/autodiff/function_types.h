#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_FUNCTION_TYPES_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_FUNCTION_TYPES_H_

#include "ast/parsed_file.h"
#include "typecheck/autodiff/diagnostic_collector.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

// Checks `@differentiable` or `@noDerivative` on a type.
void CheckTypeAttribute(Sema& sema, const TypeAttributeUse& use, DiagnosticCollector& collector);

// Checks that `@noDerivative` is attached to a kind of declaration that supports it.
void CheckNoDerivative(const Decl& attached_decl, const Attribute& attribute,
                       DiagnosticCollector& collector);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_FUNCTION_TYPES_H_
