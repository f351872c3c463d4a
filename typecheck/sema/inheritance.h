#ifndef DERIVCHECK_TYPECHECK_SEMA_INHERITANCE_H_
#define DERIVCHECK_TYPECHECK_SEMA_INHERITANCE_H_

#include "ast/type.h"
#include "typecheck/evaluator/request_cache.h"

namespace derivcheck {

struct Sema;

// Whether `decl` is a protocol, or an Unknown that may be one.
inline bool IsProtocolLike(const Decl* decl) {
  return decl->Is(DeclKind::kProtocol) || AsUnknown(decl) != nullptr;
}

// Resolves inheritance clauses to inherited protocols and superclasses. Only GetSuperclass()
// resolves generic arguments, so name lookup can call the other methods without causing a cycle.
class InheritanceLookup {
 public:
  explicit InheritanceLookup(Sema& sema);

  // The protocols, class and unknown types in the inheritance clause and the `where Self: P`
  // requirements of `context`, which is a type or an extension.
  List<const Decl*> GetDirectlyInheritedDecls(const Decl& context);
  // `protocol` and every protocol that it inherits, directly or not.
  List<const Decl*> GetAllInheritedProtocols(const Decl& protocol);
  bool Refines(const Decl& protocol, const Decl& other);

  // The superclass of a class, or the superclass bound of a protocol. Null if there is none, or if
  // the hierarchy is circular or too deep.
  const Decl* GetSuperclassDecl(const Decl& nominal);
  // The superclass of `type` with its generic arguments substituted, or null.
  Type GetSuperclass(Type type);
  // Why the superclasses or inherited protocols of `nominal` are incomplete, or null.
  const Unknown* FindIncompleteHierarchyReason(const Decl& nominal);

  void ClearCache();

 private:
  template <typename Value>
  using Cache = RequestCache<const Decl*, Value, CyclePolicy::kPlaceholderResult>;

  const Decl* GetSuperclassDeclOrUnknown(const Decl& nominal);

  Sema& sema_;
  Cache<List<const Decl*>> directly_inherited_;
  Cache<List<const Decl*>> all_inherited_;
  Cache<const Decl*> superclass_decls_;
  Cache<Type> superclasses_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_INHERITANCE_H_
