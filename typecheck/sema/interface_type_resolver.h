#ifndef DERIVCHECK_TYPECHECK_SEMA_INTERFACE_TYPE_RESOLVER_H_
#define DERIVCHECK_TYPECHECK_SEMA_INTERFACE_TYPE_RESOLVER_H_

#include <utility>
#include <vector>

#include "ast/function.h"
#include "typecheck/evaluator/request_cache.h"

namespace derivcheck {

struct Sema;

// Computes the types of functions, initializers, accessors and variables.
class InterfaceTypeResolver {
 public:
  explicit InterfaceTypeResolver(Sema& sema);

  // `decl` is a function, an initializer, an accessor, a variable or a subscript. For the last two,
  // `accessor` selects the accessor, and defaults to the getter.
  const Function& GetFunction(const Decl& decl, AccessorKind accessor = AccessorKind::kNone);

  // The annotated type of `variable`, or the type inferred from its initial value.
  Type GetVariableType(const Decl& variable);

  // Allocates the implicit member `decl`, and registers its type for GetFunction(). Unless
  // `decl.params` is set, no parameter has a default value.
  const Decl* CreateImplicitFunction(Decl decl, std::vector<Parameter> parameters, Type result);
  // Likewise for a stored property of type `type`.
  const Decl* CreateImplicitVariable(Decl decl, Type type);

 private:
  Function MakePartialFunction(const Decl& decl, AccessorKind accessor);
  Function BuildFunction(const Decl& decl, AccessorKind accessor);
  void SetParameters(Function& function, std::vector<Parameter> parameters, bool is_mutating);

  Sema& sema_;
  RequestCache<std::pair<const Decl*, AccessorKind>, const Function*,
               CyclePolicy::kPlaceholderResult>
      functions_;
  RequestCache<const Decl*, Type, CyclePolicy::kConservativeResult> variables_;
};

// Whether `decl` is a function, an initializer, a variable or a subscript.
inline bool IsCallable(const Decl& decl) {
  return decl.Is(DeclKind::kFunc) || decl.Is(DeclKind::kInit) || decl.IsStorage();
}

// Whether `a` and `b` have the same argument labels.
bool HaveSameLabels(const Decl& a, const Decl& b);

// The flags of a synthesized parameter of `type`. One of function type is implicitly `@escaping`.
inline unsigned GetImplicitEscapingFlag(Type type) {
  return type->Is(TypeKind::kFunction) ? kEscapingParameter : 0;
}

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_INTERFACE_TYPE_RESOLVER_H_
