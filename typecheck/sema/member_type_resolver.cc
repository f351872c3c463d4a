#include "typecheck/sema/member_type_resolver.h"

#include "absl/strings/str_cat.h"
#include "typecheck/sema/associated_types.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

MemberTypeResolver::MemberTypeResolver(Sema& sema) : sema_(sema), members_(sema.evaluator) {}

Type MemberTypeResolver::GetMemberType(Type base, Name name, const ModuleScope& from_module) {
  if (base->Is(TypeKind::kDynamicSelf)) base = base->args[0];
  if (base->Is(TypeKind::kOpaque)) return sema_.MakeUnknownMemberType(base, name, nullptr);
  if (!base->Is(TypeKind::kNominal)) return sema_.types.GetErrorType();
  if (base->IsUnknown() &&
      (!base->name.empty() || sema_.nominals.GetMembers(*base->decl).Find(name).empty())) {
    return sema_.MakeUnknownMemberType(base, name, nullptr);
  }
  const Type member = members_.Get(
      {base->decl, name, &from_module},
      [&] { return ComputeMemberType(*base->decl, name, from_module); },
      [&](EvaluationFailure failure) {
        return sema_.MakeFailureType(failure, absl::StrCat("'", base->decl->name, ".", name, "'"));
      });
  return sema_.types.Substitute(member, GetTypeArguments(base));
}

Type MemberTypeResolver::ComputeMemberType(const Decl& nominal, Name name,
                                           const ModuleScope& from_module) {
  const Type self = sema_.resolver.GetSelfType(nominal);
  if (Type explicit_type = GetExplicitMemberType(
          nominal, sema_.nominals.GetMembers(nominal).Find(name), from_module)) {
    return name == kTangentVector && IsInvalidTangent(nominal, explicit_type, from_module)
               ? sema_.types.GetErrorType()
               : explicit_type;
  }
  if (Type superclass = sema_.inheritance.GetSuperclass(self)) {
    const Type inherited = GetMemberType(superclass, name, from_module);
    if (!inherited->Is(TypeKind::kError)) return inherited;
  }
  // The most common case, which needs no search of the other protocols.
  if (name == kTangentVector) {
    if (const Decl* context = sema_.conformances.FindConformanceContext(
            nominal, *sema_.GetDifferentiableProtocol(), from_module)) {
      return InferAssociatedType(sema_, *context, name);
    }
  }
  const Unknown* unknown_reason = nullptr;
  for (const Decl* protocol : sema_.conformances.GetAllProtocols(nominal)) {
    if (AsUnknown(protocol) != nullptr) unknown_reason = AsUnknown(protocol);
    for (const Decl* member : sema_.nominals.GetMembers(*protocol).Find(name)) {
      if (!member->Is(DeclKind::kAssociatedType)) continue;
      if (const Decl* context =
              sema_.conformances.FindConformanceContext(nominal, *protocol, from_module)) {
        return InferAssociatedType(sema_, *context, name);
      }
    }
  }
  if (Type alias = GetExplicitMemberType(nominal, sema_.lookup.LookupMemberTypes(nominal, name),
                                         from_module))
    return alias;
  if (unknown_reason == nullptr)
    unknown_reason = sema_.nominals.FindHiddenMemberReason(nominal, name);
  if (unknown_reason == nullptr && &sema_.modules.GetParentModule(nominal) != &from_module &&
      !sema_.modules.GetMissingImports(from_module).empty() &&
      (name != kTangentVector ||
       sema_.conformances.LookupConformance(self, *sema_.GetDifferentiableProtocol(), from_module)
           .exists.unknown_reason())) {
    unknown_reason = sema_.GetMissingModuleUnknown(absl::StrCat(nominal.name, ".", name));
  }
  return unknown_reason == nullptr ? sema_.types.GetErrorType()
                                   : sema_.MakeUnknownMemberType(self, name, unknown_reason);
}

// The compiler rejects such a witness, so the type has no tangent.
bool MemberTypeResolver::IsInvalidTangent(const Decl& nominal, Type explicit_type,
                                          const ModuleScope& from_module) {
  if (AsUnknown(&nominal) != nullptr || sema_.modules.IsEmbedded(nominal)) return false;
  const Decl* context = sema_.conformances.FindConformanceContext(
      nominal, *sema_.GetDifferentiableProtocol(), from_module);
  if (context == nullptr) return false;
  GenericEnvironment& environment = sema_.GetDeclEnvironment(*context);
  return environment.CheckConformance(explicit_type, sema_.GetDifferentiableProtocol()).no() ||
         environment.CheckConformance(explicit_type, sema_.GetStdlibDecl("AdditiveArithmetic"))
             .no();
}

Type MemberTypeResolver::GetExplicitMemberType(const Decl& nominal, List<const Decl*> members,
                                               const ModuleScope& from_module) {
  Type found = nullptr;
  for (const Decl* member : members) {
    if (!member->IsType() || member->Is(DeclKind::kAssociatedType) ||
        !sema_.modules.ImportsTransitively(from_module, sema_.modules.GetParentModule(*member))) {
      continue;
    }
    const Type type = sema_.resolver.Specialize(*member, sema_.resolver.GetSelfType(nominal));
    if (found != nullptr && found != type && member->parent->generics != nullptr) {
      return sema_.types.MakeNominal(sema_.types.MakeUnknown(absl::StrCat(
          "'", nominal.name, ".", member->name, "' differs between constrained extensions")));
    }
    if (found == nullptr) found = type;
  }
  return found;
}

}  // namespace derivcheck
