#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_NON_NOMINAL_EXTENSION_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_NON_NOMINAL_EXTENSION_H_

#include <optional>

#include "ast/decl.h"
#include "diagnostics/diagnostic.h"

namespace derivcheck {

struct Sema;

// The error for `extension`, if the compiler certainly cannot bind it to a nominal type.
std::optional<Diagnostic> DiagnoseNonNominalExtension(Sema& sema, const Decl& extension);

// The top-level declaration that contains `decl`, or `decl` itself.
inline const Decl& GetTopLevelDecl(const Decl& decl) {
  const Decl* top_level = &decl;
  while (top_level->parent != nullptr) top_level = top_level->parent;
  return *top_level;
}

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_NON_NOMINAL_EXTENSION_H_
