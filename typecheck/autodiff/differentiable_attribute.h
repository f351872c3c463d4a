#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_DIFFERENTIABLE_ATTRIBUTE_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_DIFFERENTIABLE_ATTRIBUTE_H_

#include "typecheck/autodiff/attribute_check.h"

namespace derivcheck {

// Runs every check except duplicate detection. On a property or subscript, it checks `accessor`.
bool CheckDifferentiable(AttributeCheck& check, AccessorKind accessor);

// Whether `@differentiable` on `attached_decl` applies to a setter as well as to the getter.
bool AppliesToSetter(Sema& sema, const Decl& attached_decl);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_DIFFERENTIABLE_ATTRIBUTE_H_
