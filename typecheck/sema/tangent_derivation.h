#ifndef DERIVCHECK_TYPECHECK_SEMA_TANGENT_DERIVATION_H_
#define DERIVCHECK_TYPECHECK_SEMA_TANGENT_DERIVATION_H_

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "ast/type.h"
#include "typecheck/evaluator/request_cache.h"
#include "typecheck/requirements/generic_environment.h"
#include "typecheck/requirements/tristate.h"
#include "typecheck/sema/witnesses.h"

namespace derivcheck {

struct Sema;

// Whether a stored property is included in a derived tangent, or why not.
struct TangentField {
  enum class Role : uint8_t {
    kIncluded,
    kNoDerivative,
    kLazy,
    kImmutableWrapper,
    kNotDifferentiable,
    kImmutable,  // A `let` whose type has a mutating `move(by:)`.
    kUnknown,
  };

  const Decl* property = nullptr;
  Type type = nullptr;
  Role role = Role::kIncluded;
  const Unknown* unknown_reason = nullptr;
};

// Derives `TangentVector` for a `Differentiable` conformance that does not declare one. Each
// `context` is the declaration or extension that declares the conformance.
class TangentDerivation {
 public:
  explicit TangentDerivation(Sema& sema);

  // Returns the error type if derivation is impossible.
  Type DeriveTangentType(const Decl& context);
  // Whether the derived tangent is the conforming type itself.
  Tristate IsOwnTangent(const Decl& context);
  // The stored properties in source order. A separate request, because the tangent's identity does
  // not depend on them.
  List<TangentField> GetFields(const Decl& context);

  // The witnesses for the `move(by:)` that `Differentiable` requires.
  std::vector<Witness> FindMoveWitnesses(const Decl& context);

  // The protocols that the protocols of the parent type require of the derived struct `tangent`.
  List<const Decl*> CollectTangentProtocols(const Decl& tangent);

 private:
  Type ComputeTangentType(const Decl& context);
  const Decl* GetOrCreateStruct(const Decl& context);
  TangentField ClassifyProperty(const Decl& property, const Decl& context,
                                GenericEnvironment& environment);
  bool HasNonmutatingMove(Type type, const Decl& from_module);

  Sema& sema_;
  RequestCache<const Decl*, Type, CyclePolicy::kConservativeResult> derived_;
  RequestCache<const Decl*, List<TangentField>, CyclePolicy::kPlaceholderResult> fields_;
  // Not a request: provisional and final evaluations must agree on the identity of a struct.
  absl::flat_hash_map<const Decl*, const Decl*> structs_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_TANGENT_DERIVATION_H_
