#ifndef DERIVCHECK_TYPECHECK_SEMA_GENERIC_SIGNATURE_RESOLVER_H_
#define DERIVCHECK_TYPECHECK_SEMA_GENERIC_SIGNATURE_RESOLVER_H_

#include <vector>

#include "ast/generic_signature.h"
#include "typecheck/evaluator/request_cache.h"

namespace derivcheck {

struct Sema;

// Builds generic signatures from generic parameters, `where` clauses and inferred requirements.
class GenericSignatureResolver {
 public:
  explicit GenericSignatureResolver(Sema& sema);

  // The result's requirements begin with those of the enclosing declaration or extended type.
  const GenericSignature& GetGenericSignature(const Decl& decl);
  // Adds the requirements of `clause`, resolved in `context`, to `base`.
  const GenericSignature& ExtendSignature(const GenericSignature& base,
                                          List<RequirementRepr> clause, const Decl& context);
  // The requirements that an extension adds to those of its type. Empty for other declarations.
  List<Requirement> GetExtensionRequirements(const Decl& context);
  // The requirements that `protocol` itself declares, excluding its inherited protocols.
  List<Requirement> GetProtocolRequirements(const Decl& protocol);

  // These resolve no types, so type resolution can call them without causing a cycle.
  size_t GetGenericParamCount(const Decl& decl);
  size_t GetOuterGenericParamCount(const Decl& decl);
  bool HasOwnGenericParams(const Decl& decl) {
    return GetGenericParamCount(decl) > GetOuterGenericParamCount(decl);
  }

 private:
  class Builder;

  const GenericSignature* Build(const Decl& decl, const GenericSignature& outer);
  const GenericSignature* BuildUnknown(const Decl& decl, const GenericSignature& outer,
                                       EvaluationFailure failure);

  Sema& sema_;
  GenericSignature empty_;
  RequestCache<const Decl*, const GenericSignature*, CyclePolicy::kConservativeResult> signatures_;
  RequestCache<const Decl*, List<Requirement>, CyclePolicy::kPlaceholderResult> protocols_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_GENERIC_SIGNATURE_RESOLVER_H_
