#ifndef DERIVCHECK_TYPECHECK_SEMA_STORAGE_H_
#define DERIVCHECK_TYPECHECK_SEMA_STORAGE_H_

#include <vector>

#include "ast/function.h"
#include "ast/type.h"
#include "typecheck/requirements/tristate.h"

namespace derivcheck {

struct Sema;

// Queries on variables and subscripts.

// The explicit accessor of `storage` with `kind`, or null.
const Decl* FindAccessor(const Decl& storage, AccessorKind kind);

// The function or accessor declaration of `function`, or null for an accessor that is implicit.
inline const Decl* FindExplicitDecl(const Function& function) {
  return function.decl->IsStorage() ? FindAccessor(*function.decl, function.accessor)
                                    : function.decl;
}

// Whether `storage` is a variable with no accessors except observers. True for lazy and wrapped
// properties.
bool HasStorage(const Decl& storage);
// The stored instance properties of `nominal`.
std::vector<const Decl*> GetStoredProperties(const Decl& nominal);
bool HasNoDerivativeAttribute(const Decl& decl);

// The property wrapper that `attribute` applies to `variable`, or null. It is an Unknown if the
// attribute may be a wrapper or an accessor macro.
const Decl* FindPropertyWrapper(Sema& sema, const Decl& variable, const Attribute& attribute);
// The results of FindPropertyWrapper(), outermost first.
std::vector<const Decl*> GetPropertyWrappers(Sema& sema, const Decl& variable);
// A wrapper's `wrappedValue`, or null.
const Decl* FindWrappedValue(Sema& sema, const Decl& wrapper);

Tristate IsSettable(Sema& sema, const Decl& storage);
// Whether the explicit or implicit accessor `kind` takes `self` as `inout` in a value type.
bool IsMutating(Sema& sema, const Decl& storage, AccessorKind kind);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_STORAGE_H_
