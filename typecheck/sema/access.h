#ifndef DERIVCHECK_TYPECHECK_SEMA_ACCESS_H_
#define DERIVCHECK_TYPECHECK_SEMA_ACCESS_H_

#include <string_view>

#include "ast/function.h"

namespace derivcheck {

struct Sema;

// The explicit or default access level of `decl`. It is not limited by the enclosing type's.
Access GetFormalAccess(Sema& sema, const Decl& decl);
// Takes the separate access level of a setter into account.
Access GetFormalAccess(Sema& sema, const Function& function);

inline bool IsFileScoped(Access access) {
  return access == Access::kPrivate || access == Access::kFilePrivate;
}

// Whether inlinable code may reference `decl` even if it is not public.
bool IsUsableFromInline(const Decl& decl);

// Whether code in `from` may reference `decl`.
bool IsAccessible(Sema& sema, const Decl& decl, const Decl& from);

std::string_view GetAccessKeyword(Access access);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_ACCESS_H_
