#ifndef DERIVCHECK_TYPECHECK_SEMA_DERIVED_MEMBER_TABLE_H_
#define DERIVCHECK_TYPECHECK_SEMA_DERIVED_MEMBER_TABLE_H_

#include <utility>

#include "ast/decl.h"
#include "typecheck/evaluator/request_cache.h"

namespace derivcheck {

struct Sema;

// Synthesizes the members that the compiler derives: the memberwise and default initializers, the
// witnesses for `AdditiveArithmetic`, `Differentiable`, `RawRepresentable` and `CaseIterable`, and
// the properties of a derived tangent.
class DerivedMemberTable {
 public:
  explicit DerivedMemberTable(Sema& sema);

  List<const Decl*> GetDerivedMembers(const Decl& nominal, Name name);

 private:
  const Decl* DeriveMemberwiseInit(const Decl& nominal);
  const Decl* DeriveDefaultInit(const Decl& nominal, const Decl* memberwise);
  const Decl* DeriveEnumMember(const Decl& nominal, Name name);
  const Decl* DeriveTangentInit(const Decl& tangent);
  const Decl* DeriveTangentProperty(const Decl& tangent, Name name);
  const Decl* DeriveWitness(const Decl& nominal, Name name);

  Sema& sema_;
  RequestCache<std::pair<const Decl*, Name>, List<const Decl*>, CyclePolicy::kPlaceholderResult>
      members_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_DERIVED_MEMBER_TABLE_H_
