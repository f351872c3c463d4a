#ifndef DERIVCHECK_TYPECHECK_SEMA_ASSOCIATED_TYPES_H_
#define DERIVCHECK_TYPECHECK_SEMA_ASSOCIATED_TYPES_H_

#include <vector>

#include "ast/function.h"

namespace derivcheck {

struct Sema;

// Infers the witness of the associated type `name` for the conformance that `context` declares.
// Returns an unknown type if inference fails or is ambiguous.
//
// If `excluded_member` is set, ignores it and every generic member with `@differentiable`, which
// the compiler cannot match during inference.
Type InferAssociatedType(Sema& sema, const Decl& context, Name name,
                         const Decl* excluded_member = nullptr);

// The associated types in the signature of `requirement` that have no explicit witness.
std::vector<Name> FindInferredAssociatedTypes(Sema& sema, const Decl& context,
                                              const Function& requirement);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_ASSOCIATED_TYPES_H_
