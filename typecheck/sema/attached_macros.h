#ifndef DERIVCHECK_TYPECHECK_SEMA_ATTACHED_MACROS_H_
#define DERIVCHECK_TYPECHECK_SEMA_ATTACHED_MACROS_H_

#include "ast/type.h"

// Macros are not expanded, so a lookup that fails where one applies is inconclusive.
namespace derivcheck {

struct Sema;

// The name of a macro attached to one of `decls`, or an empty name. Such a macro may declare peers.
// The macros of the embedded library declare nothing that an attribute can name, and are ignored.
Name FindAttachedMacroName(Sema& sema, List<const Decl*> decls);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_ATTACHED_MACROS_H_
