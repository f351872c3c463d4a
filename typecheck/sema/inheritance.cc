#include "typecheck/sema/inheritance.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

bool IsSelf(const TypeRepr& type) {
  return type.kind == TypeReprKind::kNamed && type.base == nullptr && type.name == "Self";
}

}  // namespace

InheritanceLookup::InheritanceLookup(Sema& sema)
    : sema_(sema),
      directly_inherited_(sema.evaluator),
      all_inherited_(sema.evaluator),

      superclass_decls_(sema.evaluator),
      superclasses_(sema.evaluator) {}

void InheritanceLookup::ClearCache() {
  directly_inherited_.Clear();
  all_inherited_.Clear();

  superclass_decls_.Clear();
  superclasses_.Clear();
}

List<const Decl*> InheritanceLookup::GetDirectlyInheritedDecls(const Decl& context) {
  if (context.inherited.empty() && context.generics == nullptr &&
      !context.Has(DeclFlag::kImplicit)) {
    return {};
  }
  const auto compute = [&] {
    if (context.Has(DeclFlag::kImplicit)) return sema_.tangents.CollectTangentProtocols(context);
    std::vector<const Decl*> inherited_decls;
    const auto add_inherited_type = [&](const TypeRepr& type_repr) {
      const Type type = sema_.resolver.ResolveHead(type_repr, context);
      if (type->Is(TypeKind::kNominal)) inherited_decls.push_back(type->decl);
      if (!type->Is(TypeKind::kExistential)) return;
      for (Type member : type->args) inherited_decls.push_back(member->decl);
    };
    for (const TypeRepr* inherited : context.inherited) add_inherited_type(*inherited);
    if (context.generics != nullptr) {
      for (const RequirementRepr& requirement : context.generics->requirements) {
        if (!requirement.is_same_type && IsSelf(*requirement.subject))
          add_inherited_type(*requirement.constraint);
      }
    }
    return sema_.types.arena().Copy(inherited_decls);
  };
  return directly_inherited_.Get(&context, compute);
}

List<const Decl*> InheritanceLookup::GetAllInheritedProtocols(const Decl& protocol) {
  const auto compute = [&] {
    std::vector<const Decl*> protocols = {&protocol};
    for (size_t i = 0; i < protocols.size(); ++i) {
      for (const Decl* inherited : GetDirectlyInheritedDecls(*protocols[i])) {
        if (!IsProtocolLike(inherited) ||
            std::ranges::find(protocols, inherited) != protocols.end())
          continue;
        if (protocols.size() > kMaxRefinedProtocols) {
          protocols.push_back(sema_.types.MakeUnknown(absl::StrCat(
              "a protocol inherits more than the limit of ", kMaxRefinedProtocols, " protocols")));
          return sema_.types.arena().Copy(protocols);
        }
        protocols.push_back(inherited);
      }
    }
    return sema_.types.arena().Copy(protocols);
  };
  return all_inherited_.Get(&protocol, compute);
}

bool InheritanceLookup::Refines(const Decl& protocol, const Decl& other) {
  const List<const Decl*> protocols = GetAllInheritedProtocols(protocol);
  return std::ranges::find(protocols, &other) != protocols.end();
}

const Decl* InheritanceLookup::GetSuperclassDecl(const Decl& nominal) {
  const Decl* superclass = GetSuperclassDeclOrUnknown(nominal);
  return superclass == nullptr || AsUnknown(superclass) != nullptr ? nullptr : superclass;
}

const Decl* InheritanceLookup::GetSuperclassDeclOrUnknown(const Decl& nominal) {
  if (!nominal.Is(DeclKind::kClass) && !nominal.Is(DeclKind::kProtocol)) return nullptr;
  const auto get_explicit_superclass = [&](const Decl& decl) -> const Decl* {
    const List<const Decl*> inherited_decls = GetDirectlyInheritedDecls(decl);
    const auto found = std::ranges::find(inherited_decls, DeclKind::kClass, &Decl::kind);
    return found == inherited_decls.end() ? nullptr : *found;
  };
  const auto compute = [&]() -> const Decl* {
    int length = 0;
    for (const Decl* ancestor = &nominal; ancestor != nullptr;
         ancestor = get_explicit_superclass(*ancestor)) {
      const bool is_cycle = length > 0 && ancestor == &nominal;
      if (is_cycle || ++length > kMaxDependencyDepth) {
        return sema_.types.MakeUnknown(DescribeFailure(
            is_cycle ? EvaluationFailure::kCycle : EvaluationFailure::kDepthLimit, "a superclass"));
      }
    }
    return get_explicit_superclass(nominal);
  };
  return superclass_decls_.Get(&nominal, compute);
}

const Unknown* InheritanceLookup::FindIncompleteHierarchyReason(const Decl& nominal) {
  if (nominal.Is(DeclKind::kProtocol)) {
    const List<const Decl*> protocols = GetAllInheritedProtocols(nominal);
    return protocols.size() > kMaxRefinedProtocols + 1 ? AsUnknown(protocols.back()) : nullptr;
  }
  const Decl* superclass =
      nominal.inherited.empty() ? nullptr : GetSuperclassDeclOrUnknown(nominal);
  return superclass == nullptr ? nullptr : AsUnknown(superclass);
}

Type InheritanceLookup::GetSuperclass(Type type) {
  if (!type->IsNominal(DeclKind::kClass) || GetSuperclassDecl(*type->decl) == nullptr)
    return nullptr;
  const Decl& decl = *type->decl;
  const auto compute = [&]() -> Type {
    for (const TypeRepr* type_repr : decl.inherited) {
      const Type inherited = sema_.resolver.Resolve(*type_repr, decl);
      if (inherited->IsNominal(DeclKind::kClass)) return inherited;
      for (Type member : inherited->args) {
        if (member->IsNominal(DeclKind::kClass)) return member;
      }
    }
    return nullptr;
  };
  const Type superclass = superclasses_.Get(&decl, compute);
  return superclass == nullptr ? nullptr
                               : sema_.types.Substitute(superclass, GetTypeArguments(type));
}

}  // namespace derivcheck
