#ifndef DERIVCHECK_TYPECHECK_SEMA_MEMBER_TYPE_RESOLVER_H_
#define DERIVCHECK_TYPECHECK_SEMA_MEMBER_TYPE_RESOLVER_H_

#include <tuple>

#include "ast/type.h"
#include "typecheck/evaluator/request_cache.h"
#include "typecheck/sema/module_table.h"

namespace derivcheck {

struct Sema;

// Resolves `Concrete.Name` to an explicit member type or the witness of an associated type.
class MemberTypeResolver {
 public:
  explicit MemberTypeResolver(Sema& sema);

  // The result is not reduced. It is the error type if there is no such member.
  Type GetMemberType(Type base, Name name, const ModuleScope& from_module);

  // The type that `members` of `nominal` declare, even if it is not a valid witness, or null.
  Type GetExplicitMemberType(const Decl& nominal, List<const Decl*> members,
                             const ModuleScope& from_module);

 private:
  Type ComputeMemberType(const Decl& nominal, Name name, const ModuleScope& from_module);
  bool IsInvalidTangent(const Decl& nominal, Type explicit_type, const ModuleScope& from_module);

  Sema& sema_;
  // The values are in terms of the generic parameters of the nominal type.
  RequestCache<std::tuple<const Decl*, Name, const ModuleScope*>, Type,
               CyclePolicy::kConservativeResult>
      members_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_MEMBER_TYPE_RESOLVER_H_
