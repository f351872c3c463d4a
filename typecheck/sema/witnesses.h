#ifndef DERIVCHECK_TYPECHECK_SEMA_WITNESSES_H_
#define DERIVCHECK_TYPECHECK_SEMA_WITNESSES_H_

#include <vector>

#include "ast/function.h"
#include "ast/type_table.h"
#include "typecheck/requirements/generic_environment.h"

namespace derivcheck {

struct Sema;

// A member whose name and type match a protocol requirement.
struct Witness {
  const Function* function = nullptr;
  const Unknown* unknown_reason = nullptr;  // Set if the match is uncertain.
  // The member's generic arguments in `environment`, which has the conformance's conditional
  // requirements and the requirement's own generic requirements.
  TypeList arguments;
  GenericEnvironment* environment = nullptr;

  bool is_default() const { return function->owner->Is(DeclKind::kProtocol); }
};

// The members that match the function or initializer `requirement` in the conformance that
// `context` declares: first the type's own, then its superclasses', then default implementations.
std::vector<Witness> FindWitnesses(Sema& sema, const Decl& context, const Decl& requirement);

// The members of the conforming type, including inherited ones, with the name, kind and labels of
// `requirement`.
std::vector<const Decl*> FindWitnessCandidates(Sema& sema, const Decl& context,
                                               const Decl& requirement);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_WITNESSES_H_
