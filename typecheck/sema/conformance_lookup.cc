#include "typecheck/sema/conformance_lookup.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

ConformanceLookup::ConformanceLookup(Sema& sema)
    : sema_(sema), protocols_(sema.evaluator), tables_(sema.evaluator) {}

void ConformanceLookup::ClearCache() {
  protocols_.Clear();
  tables_.Clear();
  table_storage_.clear();
}

const ConformanceLookup::ConformanceTable& ConformanceLookup::GetConformanceTable(
    const Decl& nominal, bool is_stdlib) {
  // The Swift module cannot extend another module's types.
  if (is_stdlib && (AsUnknown(&nominal) != nullptr ||
                    &sema_.modules.GetParentModule(nominal) != &sema_.modules.swift()))
    return empty_table_;
  return *tables_.Get(
      {&nominal, is_stdlib},
      [&] { return &table_storage_.emplace_back(BuildConformanceTable(nominal, is_stdlib)); },
      [&](EvaluationFailure) { return &empty_table_; });
}

ConformanceLookup::ConformanceTable ConformanceLookup::BuildConformanceTable(const Decl& nominal,
                                                                             bool is_stdlib) {
  ConformanceTable table;
  std::vector<const Decl*> contexts;
  for (const Decl* context : sema_.nominals.GetDeclAndExtensions(nominal)) {
    if ((&sema_.modules.GetParentModule(*context) == &sema_.modules.swift()) == is_stdlib &&
        !context->Has(Modifier::kUnavailable) &&
        (!context->inherited.empty() || context->Has(DeclFlag::kImplicit))) {
      contexts.push_back(context);
    }
  }
  const auto add_conformance = [&](const Decl* protocol, const Decl* context) {
    auto& declared = table.contexts[protocol];
    if (declared.empty()) table.protocols.push_back(protocol);
    // Only the first declaration of a conformance in each module applies.
    if (declared.empty() || &sema_.modules.GetParentModule(*declared.back()) !=
                                &sema_.modules.GetParentModule(*context)) {
      declared.push_back(context);
    }
  };
  // An explicit conformance takes precedence over an implied one. Among implied conformances, an
  // unconditional one takes precedence.
  for (const Decl* context : contexts) {
    for (const Decl* inherited : sema_.inheritance.GetDirectlyInheritedDecls(*context)) {
      if (IsProtocolLike(inherited)) add_conformance(inherited, context);
    }
  }
  std::ranges::stable_partition(contexts, [](const Decl* context) {
    return !context->Is(DeclKind::kExtension) || context->generics == nullptr;
  });
  for (const Decl* context : contexts) {
    for (const Decl* inherited : sema_.inheritance.GetDirectlyInheritedDecls(*context)) {
      if (!IsProtocolLike(inherited)) continue;
      for (const Decl* implied : sema_.inheritance.GetAllInheritedProtocols(*inherited)) {
        if (implied != inherited) add_conformance(implied, context);
      }
    }
  }
  if (!is_stdlib && nominal.Is(DeclKind::kClass)) {
    if (const Unknown* reason = sema_.inheritance.FindIncompleteHierarchyReason(nominal))
      add_conformance(reason, &nominal);
  }
  return table;
}

List<const Decl*> ConformanceLookup::GetAllProtocols(const Decl& nominal) {
  if (nominal.Is(DeclKind::kProtocol)) return sema_.inheritance.GetAllInheritedProtocols(nominal);
  const auto compute = [&] {
    std::vector<const Decl*> protocols = GetConformanceTable(nominal, false).protocols;
    const ConformanceTable& non_stdlib_table = GetConformanceTable(nominal, false);
    for (const Decl* protocol : GetConformanceTable(nominal, true).protocols) {
      if (!non_stdlib_table.contexts.contains(protocol)) protocols.push_back(protocol);
    }
    return sema_.types.arena().Copy(protocols);
  };
  return protocols_.Get(&nominal, compute);
}

const Decl* ConformanceLookup::FindConformanceContext(const Decl& nominal, const Decl& protocol,
                                                      const ModuleScope& from_module) {
  const bool is_swift_protocol = AsUnknown(&protocol) == nullptr &&
                                 &sema_.modules.GetParentModule(protocol) == &sema_.modules.swift();
  for (const bool is_stdlib : {true, false}) {
    if (is_stdlib && !is_swift_protocol) continue;
    const ConformanceTable& table = GetConformanceTable(nominal, is_stdlib);
    const auto found = table.contexts.find(&protocol);
    if (found == table.contexts.end()) continue;
    // A conformance in an imported module takes precedence over a client's redeclaration.
    const Decl* best = nullptr;
    for (const Decl* context : found->second) {
      const ModuleScope& defining_module = sema_.modules.GetParentModule(*context);
      if (!sema_.modules.ImportsTransitively(from_module, defining_module)) continue;
      if (best == nullptr ||
          !sema_.modules.ImportsTransitively(defining_module, sema_.modules.GetParentModule(*best)))
        best = context;
    }
    if (best != nullptr) return best;
  }
  return nullptr;
}

bool ConformanceLookup::OwnsConformance(const Decl& context, const Decl& protocol) {
  const Decl& nominal = *sema_.nominals.GetSelfNominal(context);
  const ModuleScope& from_module = sema_.modules.GetParentModule(context);
  for (const Decl* ancestor = sema_.inheritance.GetSuperclassDecl(nominal); ancestor != nullptr;
       ancestor = sema_.inheritance.GetSuperclassDecl(*ancestor)) {
    if (FindConformanceContext(*ancestor, protocol, from_module) != nullptr) return false;
  }
  return FindConformanceContext(nominal, protocol, from_module) == &context;
}

bool ConformanceLookup::HasCompleteConformances(const Decl& nominal) {
  return std::ranges::none_of(sema_.lookup.GetLookupContexts(nominal), [&](const Decl* context) {
    return AsUnknown(context) != nullptr || context->Has(DeclFlag::kHasParseError) ||
           sema_.nominals.FindAttachedMacro(*context) != nullptr;
  });
}

bool ConformanceLookup::HasImplicitConformance(const Decl& nominal, const Decl& protocol) {
  if (nominal.Has(Modifier::kActor)) return protocol.name == "Actor";
  if (!nominal.Is(DeclKind::kEnum)) return false;
  if (protocol.name == "RawRepresentable")
    return !std::ranges::all_of(sema_.inheritance.GetDirectlyInheritedDecls(nominal),
                                IsProtocolLike);
  return (protocol.name == "Equatable" || protocol.name == "Hashable") &&
         std::ranges::none_of(nominal.members, [](const Decl* member) {
           return member->Is(DeclKind::kEnumCase) && !member->params.empty();
         });
}

bool ConformanceLookup::MayBeImplicitlyBitwiseCopyable(Type type, const Decl& protocol,
                                                       const ModuleScope& from_module) {
  if (!type->Is(TypeKind::kNominal)) {
    return type->Is(TypeKind::kTuple) || type->Is(TypeKind::kMetatype) ||
           type->Is(TypeKind::kFunction);
  }
  const Decl& nominal = *type->decl;
  return !nominal.Is(DeclKind::kClass) && !sema_.modules.IsEmbedded(nominal) &&
         FindConformanceContext(nominal, protocol, from_module) == nullptr;
}

DeclaredConformance ConformanceLookup::LookupConformance(Type type, const Decl& protocol,
                                                         const ModuleScope& from_module) {
  const bool is_builtin =
      AsUnknown(&protocol) == nullptr && sema_.modules.GetParentModule(protocol).library != nullptr;
  // The compiler infers this from stored properties, and a violation is only a concurrency warning.
  if (is_builtin && protocol.name == "Sendable") return {Tristate::Yes()};
  if (is_builtin && protocol.name == "BitwiseCopyable" &&
      MayBeImplicitlyBitwiseCopyable(type, protocol, from_module)) {
    return {Tristate::NoOrUnknown(
        sema_.types.MakeUnknown("derivcheck does not infer conformances to 'BitwiseCopyable'"))};
  }
  switch (type->kind) {
    case TypeKind::kNominal:
      break;
    case TypeKind::kDynamicSelf:
      return LookupConformance(type->args[0], protocol, from_module);
    case TypeKind::kOpaque:
      return {Tristate(std::ranges::any_of(type->args[0]->args, [&](Type part) {
        return part->decl != nullptr && sema_.inheritance.Refines(*part->decl, protocol);
      }))};
    case TypeKind::kExistential:
      return {Tristate(is_builtin && protocol.name == "Error" && type == sema_.GetAnyErrorType())};
    case TypeKind::kPack: {
      DeclaredConformance pack_conformance{Tristate::Yes()};
      for (Type element : type->args) {
        if (element->Is(TypeKind::kPackExpansion)) element = element->args[0];
        pack_conformance.conditions.push_back(
            {Requirement::Kind::kConformance, element, sema_.types.MakeNominal(&protocol)});
      }
      return pack_conformance;
    }
    default:
      return {};
  }

  const Unknown* unknown_reason = nullptr;
  for (Type ancestor = type; ancestor != nullptr;
       ancestor = sema_.inheritance.GetSuperclass(ancestor)) {
    const Decl& nominal = *ancestor->decl;
    if (const Decl* context = FindConformanceContext(nominal, protocol, from_module)) {
      DeclaredConformance found{Tristate::Yes()};
      for (const Requirement& condition : sema_.signatures.GetExtensionRequirements(*context)) {
        found.conditions.push_back(sema_.types.Substitute(condition, GetTypeArguments(ancestor)));
      }
      if (ancestor->IsUnknown() && context->generics != nullptr) {
        found.exists = Tristate::NoOrUnknown(ancestor->unknown);
      }
      return found;
    }
    if (is_builtin && HasImplicitConformance(nominal, protocol)) return {Tristate::Yes()};
    if (unknown_reason == nullptr)
      unknown_reason = FindUnknownReason(ancestor, protocol, from_module);
  }
  return {Tristate::NoOrUnknown(unknown_reason)};
}

// Why `type` may conform to `protocol` although no such conformance is visible, or null.
const Unknown* ConformanceLookup::FindUnknownReason(Type type, const Decl& protocol,
                                                    const ModuleScope& from_module) {
  const Decl& nominal = *type->decl;
  if (const Unknown* unknown = AsUnknown(&nominal)) {
    const bool is_impossible = unknown->origin == Unknown::Origin::kLibrary &&
                               !sema_.MayRefine(*unknown, protocol, from_module);
    return is_impossible ? nullptr : unknown;
  }
  if (const Unknown* unknown = AsUnknown(&protocol)) return unknown;
  for (const Decl* declared : GetConformanceTable(nominal, false).protocols) {
    const Unknown* unknown = AsUnknown(declared);
    if (unknown != nullptr && sema_.MayRefine(*unknown, protocol, from_module)) return unknown;
  }
  if (nominal.Has(DeclFlag::kHasParseError)) return sema_.GetParseErrorUnknown(nominal);
  if (const Unknown* macro = sema_.nominals.FindAttachedMacro(nominal)) return macro;
  if (const Unknown* reason =
          sema_.FindUndecidedUnknown(UndecidedName::Kind::kConformance, nominal.name))
    return reason;

  // Packages add retroactive `Differentiable` conformances to generic containers, but not to types
  // such as `Int` or `String`.
  const ModuleScope& defining_module = sema_.modules.GetParentModule(nominal);
  const bool may_be_retroactive =
      &protocol == sema_.GetDifferentiableProtocol() && &defining_module != &from_module &&
      !sema_.modules.GetMissingImports(from_module).empty() &&
      std::ranges::any_of(type->args, [&](Type arg) {
        return arg->IsTypeParameter() || !LookupConformance(arg, protocol, from_module).exists.no();
      });
  if (!may_be_retroactive) return nullptr;
  return sema_.types.GetOrCreateUnknownDecl(
      Unknown::Origin::kImport, nominal.name,
      absl::StrCat("a missing module may make '", nominal.name, "' differentiable"));
}

}  // namespace derivcheck
