#ifndef DERIVCHECK_TYPECHECK_REQUIREMENTS_DECL_PROVIDER_H_
#define DERIVCHECK_TYPECHECK_REQUIREMENTS_DECL_PROVIDER_H_

#include <vector>

#include "ast/generic_signature.h"
#include "typecheck/requirements/tristate.h"

namespace derivcheck {

class GenericEnvironment;

struct DeclaredConformance {
  Tristate exists = Tristate::No();
  // The conditional requirements, with the type's generic arguments substituted.
  std::vector<Requirement> conditions;
};

// The requirement engine's only access to declarations. Inside a protocol, `Self` is generic
// parameter 0. An implementation may call back into the engine.
class DeclProvider {
 public:
  virtual ~DeclProvider() = default;

  // `protocol` and every protocol that it inherits, directly or not.
  virtual List<const Decl*> GetAllInheritedProtocols(const Decl* protocol) = 0;

  // These three ignore inherited protocols.
  virtual List<Requirement> GetProtocolRequirements(const Decl* protocol) = 0;
  virtual bool HasAssociatedType(const Decl* protocol, Name name) = 0;
  virtual Type FindProtocolTypeAlias(const Decl* protocol, Name name) = 0;

  // In these three, `type` is not a type parameter.
  virtual DeclaredConformance FindConformance(Type type, const Decl* protocol) = 0;
  virtual Type GetMemberType(Type type, Name name) = 0;  // The error type if there is none.
  virtual Type GetSuperclass(Type type) = 0;             // Null if there is none.

  // The one environment for the `interned` requirements and this provider.
  virtual GenericEnvironment& GetEnvironment(List<Requirement> interned) = 0;

  // Whether the unknown protocol `unknown` may inherit `protocol`.
  virtual bool MayRefine(const Unknown& unknown, const Decl* protocol) = 0;
  // Whether protocol `a` precedes protocol `b` in a canonical signature.
  virtual bool IsOrderedBefore(const Decl* a, const Decl* b) = 0;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_REQUIREMENTS_DECL_PROVIDER_H_
