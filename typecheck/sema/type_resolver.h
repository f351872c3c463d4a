#ifndef DERIVCHECK_TYPECHECK_SEMA_TYPE_RESOLVER_H_
#define DERIVCHECK_TYPECHECK_SEMA_TYPE_RESOLVER_H_

#include <vector>

#include "ast/function.h"
#include "ast/type_table.h"
#include "typecheck/evaluator/request_cache.h"
#include "typecheck/sema/name_lookup.h"

namespace derivcheck {

struct Sema;

// Resolves a TypeRepr to a Type. It needs no generic signature: a member of a type parameter, or an
// associated type of a concrete type, remains a dependent member until it is reduced.
class TypeResolver {
 public:
  explicit TypeResolver(Sema& sema);

  // Resolves `type_repr` in `context`. Appends the requirements of the generic aliases that it
  // references to `implied`.
  Type Resolve(const TypeRepr& type_repr, const Decl& context,
               std::vector<Requirement>* implied = nullptr);
  // Resolves a parameter's type and flags. The label and name are left empty.
  Parameter ResolveParameter(const TypeRepr& type_repr, const Decl& context,
                             std::vector<Requirement>* implied = nullptr);
  // For inheritance clauses and extended types. Ignores generic arguments and the members of
  // `context`.
  Type ResolveHead(const TypeRepr& type_repr, const Decl& context);
  // Allows a generic type without arguments, and uses its own generic parameters for them.
  Type ResolveUnbound(const TypeRepr& type_repr, const Decl& context);
  Type ResolveThrownType(Effects effects, const TypeRepr* type_repr, const Decl& context);

  // The type that `extension` extends. It may be an Unknown.
  const Decl* ResolveExtendedDecl(const Decl& extension);
  // The generic type alias that `type_repr` names without generic arguments, directly or through
  // other aliases. Null if there is none.
  const Decl* FindUnboundGenericAlias(const TypeRepr& type_repr, const Decl& context);
  // The type of `self` in the type or extension `context`.
  Type GetSelfType(const Decl& context);

  // The type of `decl` as a member of `base`, with `own_arguments` for its own generic parameters.
  Type Specialize(const Decl& decl, Type base, Types own_arguments = {},
                  std::vector<Requirement>* implied = nullptr);
  // The generic arguments of `owner` in `base`. `owner` is the declaration of `base`, one of its
  // superclasses or one of its protocols.
  TypeList GetContextArguments(Type base, const Decl& owner);

  void ClearCache() { aliases_.Clear(); }

 private:
  enum class Mode : uint8_t { kFull, kUnbound, kHead };
  struct ResolutionOptions {
    const Decl& context;
    Mode mode = Mode::kFull;
    std::vector<Requirement>* implied = nullptr;

    ResolutionOptions ForNestedType() const { return {context, Mode::kFull, implied}; }
  };

  Type Resolve(const TypeRepr& type_repr, const ResolutionOptions& options);
  Parameter ResolveParameter(const TypeRepr& type_repr, const ResolutionOptions& options);
  Type ResolveByKind(const TypeRepr& type_repr, const ResolutionOptions& options);
  Type ResolveAttributed(const TypeRepr& type_repr, const ResolutionOptions& options);
  Type ResolveComposition(const TypeRepr& type_repr, const ResolutionOptions& options);
  Type ResolveOpaque(const TypeRepr& type_repr, const ResolutionOptions& options);
  Type ResolveUnqualified(const TypeRepr& type_repr, const ResolutionOptions& options);
  Type ResolveQualified(const TypeRepr& type_repr, const ResolutionOptions& options);
  const Decl* LookupReferencedDecl(const TypeRepr& type_repr, const Decl& context);
  Type ResolveSelf(const Decl& context);
  Type ResolveDeclReference(const Decl& decl, Type base, const TypeRepr& type_repr,
                            const ResolutionOptions& options);
  Type MakeUnresolvedType(const TypeRepr& type_repr, List<ModuleScope*> modules,
                          const ResolutionOptions& options);
  TypeList ResolveGenericArguments(const TypeRepr& type_repr, const ResolutionOptions& options);
  bool IsInsideNominal(const Decl& context, const Decl& nominal);

  Sema& sema_;
  TypeTable& types_;
  RequestCache<const Decl*, Type, CyclePolicy::kConservativeResult> aliases_;
};

// The `some` types in the parameters of `function`. Each is an implicit generic parameter.
std::vector<const TypeRepr*> CollectOpaqueParameters(const Decl& function);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_TYPE_RESOLVER_H_
