#include "typecheck/sema/name_lookup.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "typecheck/sema/access.h"
#include "typecheck/sema/attached_macros.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

NameLookup::NameLookup(Sema& sema)
    : sema_(sema),
      derivation_order_(sema),
      member_types_(sema.evaluator),
      lookup_contexts_(sema.evaluator) {}

void NameLookup::ClearCache() {
  member_types_.Clear();
  lookup_contexts_.Clear();
  inherited_members_.clear();
}

Type NameLookup::FindGenericParam(const Decl& decl, Name name) {
  if (decl.generics == nullptr || decl.Is(DeclKind::kProtocol)) return nullptr;
  const List<GenericParam> params = decl.generics->params;
  const auto found = std::ranges::find_if(
      params, [name](const GenericParam& param) { return AreNamesEqual(param.name, name); });
  if (found == params.end()) return nullptr;
  return sema_.types.GetGenericParam(sema_.signatures.GetOuterGenericParamCount(decl) +
                                     (found - params.begin()));
}

Type NameLookup::FindEnclosingGenericParam(const Decl& nominal, Name name) {
  for (const Decl* type = &nominal; type != nullptr;
       type = sema_.nominals.GetParentNominal(*type)) {
    if (Type param = FindGenericParam(*type, name)) return param;
  }
  return nullptr;
}

TypeLookupResult NameLookup::LookupUnqualifiedType(Name name, const Decl& from, bool is_in_header,
                                                   std::optional<uint32_t> offset) {
  absl::InlinedVector<const Decl*, 4> contexts;
  for (const Decl* scope = &from; scope != nullptr; scope = scope->parent) {
    const bool skips_members = is_in_header && scope == &from;
    if (scope->Is(DeclKind::kExtension)) {
      if (skips_members) continue;
      if (Type param = FindEnclosingGenericParam(*sema_.nominals.GetSelfNominal(*scope), name))
        return {.param = param};
    } else if (Type param = FindGenericParam(*scope, name)) {
      return {.param = param};
    }
    if (scope->IsTypeContext()) {
      if (skips_members) continue;
      const Decl* member = LookupContextMemberType(name, *scope, from);
      if (name == kTangentVector && !contexts.empty()) {
        if (member == nullptr && derivation_order_.IsOuterTangentDerived(*scope, from))
          member = LookupMemberType(*sema_.nominals.GetSelfNominal(*scope), name, from);
        Tristate is_shadowed = Tristate::No();
        for (size_t i = 0; member != nullptr && i < contexts.size(); ++i) {
          is_shadowed |= derivation_order_.IsInnerTangentDerived(*contexts[i], from,
                                                                 offset.value_or(from.span.begin));
        }
        if (is_shadowed.yes()) break;
        if (!is_shadowed.no()) return {.decl = is_shadowed.unknown_reason()};
      }
      if (member != nullptr) return {.decl = member, .enclosing_context = scope};
      contexts.push_back(scope);
    } else if (scope != &from || scope->Is(DeclKind::kBlock)) {
      for (const Decl* local : LookupLocals(*scope, name)) {
        if (local->IsType()) return {.decl = local};
      }
    }
  }
  const HashedName hashed(name);
  if (const Decl* decl =
          LookupTopLevelType(sema_.modules.GetModulesToSearch(*from.file, hashed), hashed, from)) {
    return {.decl = decl};
  }
  // Members inherited from protocols have lower precedence than top-level declarations.
  for (size_t i = 0; i < contexts.size(); ++i) {
    const Decl& nominal = *sema_.nominals.GetSelfNominal(*contexts[i]);
    if (const Decl* member = LookupMemberType(nominal, name, from))
      return {.decl = member, .enclosing_context = contexts[i]};
    // An extension of a nested type can also reference the members of the enclosing types.
    if (i + 1 == contexts.size() && nominal.IsMember()) contexts.push_back(nominal.parent);
  }
  return {};
}

// Searches the type of `context` and its superclasses, or in a protocol, the protocols of `Self`.
const Decl* NameLookup::LookupContextMemberType(Name name, const Decl& context, const Decl& from) {
  const Decl& nominal = *sema_.nominals.GetSelfNominal(context);
  if (nominal.Is(DeclKind::kProtocol)) {
    const Decl* member = LookupMemberType(nominal, name, from);
    for (const Decl* bound : sema_.inheritance.GetDirectlyInheritedDecls(context)) {
      if (member == nullptr && &context != &nominal) member = LookupMemberType(*bound, name, from);
    }
    return member;
  }
  for (const Decl* type = &nominal; type != nullptr;
       type = sema_.inheritance.GetSuperclassDecl(*type)) {
    if (const Decl* member = SelectMemberType(sema_.nominals.GetMembers(*type).Find(name), from))
      return member;
  }
  return nullptr;
}

const Decl* NameLookup::LookupMemberType(const Decl& nominal, Name name, const Decl& from) {
  return SelectMemberType(LookupMemberTypes(nominal, name), from);
}

const Decl* NameLookup::SelectMemberType(List<const Decl*> members, const Decl& from) {
  const Decl* best = nullptr;
  for (const Decl* member : members) {
    // In `typealias Index = Index`, the right side refers to another declaration.
    const bool is_self_reference = member == &from && from.Is(DeclKind::kTypeAlias);
    if (!member->IsType() || is_self_reference || !IsAccessible(sema_, *member, from)) continue;
    // Several constrained extensions may declare an alias with this name. Prefer the enclosing one.
    if (best == nullptr || member->parent == from.parent || member->parent == &from) best = member;
  }
  return best;
}

List<const Decl*> NameLookup::LookupMemberTypes(const Decl& nominal, Name name) {
  const auto find_member_types = [&](const Decl& owner) {
    std::vector<const Decl*> found;
    for (const Decl* member : sema_.nominals.GetMembers(owner).Find(name)) {
      if (member->IsType()) found.push_back(member);
    }
    return found;
  };
  // Not cached, because extension binding calls this while the member lists are incomplete.
  if (!nominal.Is(DeclKind::kProtocol)) {
    const List<const Decl*> direct_members = sema_.nominals.GetMembers(nominal).Find(name);
    if (!direct_members.empty() && std::ranges::all_of(direct_members, &Decl::IsType))
      return direct_members;
  }
  const auto compute = [&] {
    std::vector<const Decl*> aliases;
    for (const Decl* context : GetLookupContexts(nominal)) {
      std::vector<const Decl*> found = find_member_types(*context);
      if (found.empty()) continue;
      if (!context->Is(DeclKind::kProtocol)) return sema_.types.arena().Copy(found);
      // An associated type takes precedence over a protocol's alias with the same name.
      const auto associated = std::ranges::find(found, DeclKind::kAssociatedType, &Decl::kind);
      if (associated != found.end()) return sema_.types.arena().Copy(std::span(&*associated, 1));
      if (aliases.empty()) aliases = std::move(found);
    }
    return sema_.types.arena().Copy(aliases);
  };
  return member_types_.Get({&nominal, name}, compute);
}

List<const Decl*> NameLookup::GetLookupContexts(const Decl& nominal) {
  const auto compute = [&] {
    std::vector<const Decl*> contexts;
    for (const Decl* type = &nominal; type != nullptr;
         type = sema_.inheritance.GetSuperclassDecl(*type)) {
      contexts.push_back(type);
    }
    const size_t class_count = contexts.size();
    for (size_t i = 0; i < class_count; ++i) {
      const auto known_count = static_cast<ptrdiff_t>(contexts.size());
      for (const Decl* protocol : sema_.conformances.GetAllProtocols(*contexts[i])) {
        const auto end = contexts.begin() + known_count;
        if (std::find(contexts.begin(), end, protocol) == end) contexts.push_back(protocol);
      }
    }
    return sema_.types.arena().Copy(contexts);
  };
  return lookup_contexts_.Get(&nominal, compute);
}

absl::InlinedVector<List<const Decl*>, 4> NameLookup::LookupMembers(const Decl& nominal,
                                                                    HashedName name) {
  constexpr size_t kMaxLinearSearchContexts = 64;
  const List<const Decl*> contexts = GetLookupContexts(nominal);
  absl::InlinedVector<List<const Decl*>, 4> member_lists;
  if (contexts.size() <= kMaxLinearSearchContexts) {
    for (const Decl* context : contexts) {
      const List<const Decl*> members = sema_.nominals.GetMembers(*context).Find(name);
      if (!members.empty()) member_lists.push_back(members);
    }
    return member_lists;
  }
  if (!inherited_members_.contains(contexts.data())) {
    std::vector<List<const Decl*>> members;
    members.reserve(contexts.size());
    for (const Decl* context : contexts)
      members.push_back(sema_.nominals.GetMembers(*context).all());
    inherited_members_.try_emplace(contexts.data(), members, sema_.types.arena());
  }
  member_lists.push_back(inherited_members_.at(contexts.data()).Find(name));
  return member_lists;
}

List<const Decl*> NameLookup::LookupLocals(const Decl& scope, Name name) {
  if (scope.members.empty()) return {};
  return locals_.try_emplace(&scope, std::span(&scope.members, 1), sema_.types.arena())
      .first->second.Find(name);
}

const Decl* NameLookup::LookupTopLevelType(List<ModuleScope*> modules, HashedName name,
                                           const Decl& from) {
  for (ModuleScope* module : modules) {
    const Decl* found = nullptr;
    for (const Decl* decl : sema_.modules.LookupTopLevel(*module, name)) {
      if (!decl->IsType() || (found != nullptr && decl->file != from.file)) continue;
      // Scripts that are checked together may each declare a type with this name.
      if (decl->file == from.file) return decl;
      if (IsAccessible(sema_, *decl, from)) found = decl;
    }
    if (found != nullptr) return found;
  }
  return nullptr;
}

ModuleScope* NameLookup::FindModule(Name name, const Decl& from) {
  const std::vector<ModuleScope*>& visible = sema_.modules.GetFileScope(*from.file).visible;
  const auto found = std::ranges::find(visible, ResolveModuleAlias(from.file->conditions, name),
                                       &ModuleScope::name);
  return found == visible.end() ? nullptr : *found;
}

Name NameLookup::FindTopLevelMacroName(const ModuleScope& module) {
  if (module.input == nullptr) return {};
  const auto [entry, is_new] = top_level_macros_.try_emplace(&module);
  for (size_t i = 0; is_new && i < module.input->files.size() && entry->second.empty(); ++i) {
    entry->second = FindAttachedMacroName(sema_, module.input->files[i]->decls);
  }
  return entry->second;
}

bool NameLookup::IsUnmodelled(const stdlib::Module& module, Name name) {
  if (const auto found = is_unmodelled_.find({&module, name}); found != is_unmodelled_.end())
    return found->second;
  return is_unmodelled_[{&module, sema_.types.arena().CopyText(name)}] =
             stdlib::IsUnmodelled(module, name);
}

const Unknown* NameLookup::FindHiddenTopLevelReason(List<ModuleScope*> modules, Name name) {
  if (const Unknown* reason = sema_.FindUndecidedUnknown(UndecidedName::Kind::kDeclaration, name))
    return reason;
  for (const ModuleScope* module : modules) {
    // An interface that replaces an embedded module lacks the names imported from C.
    if (module->library != nullptr && IsUnmodelled(*module->library, name))
      return sema_.GetUnmodelledUnknown(name);
  }
  for (const ModuleScope* module : modules) {
    // On Apple's systems, Foundation re-exports aliases of `Double`, such as `CFTimeInterval`.
    if (module->embedded != nullptr && module->name == "Foundation" &&
        IsAppleOs(sema_.program.library->conditions().os)) {
      return sema_.types.GetOrCreateUnknownDecl(
          Unknown::Origin::kImport, name,
          absl::StrCat("'", name,
                       "' may come from a framework that Apple's Foundation re-exports"));
    }
    if (module->embedded != nullptr && !stdlib::HasCompleteNames(*module->embedded)) {
      return sema_.types.GetOrCreateUnknownDecl(
          Unknown::Origin::kLibrary, name,
          absl::StrCat("'", name, "' may be a part of ", module->name,
                       " that derivcheck does not model"));
    }
    if (module->may_hide_names) {
      return sema_.types.GetOrCreateUnknownDecl(
          Unknown::Origin::kImport, name,
          absl::StrCat("a macro or a syntax error may hide the declaration of '", name, "'"));
    }
    if (const Name macro = FindTopLevelMacroName(*module); !macro.empty()) {
      return sema_.types.GetOrCreateUnknownDecl(
          Unknown::Origin::kImport, name,
          absl::StrCat("the macro '@", macro, "' may declare '", name, "'"));
    }
  }
  return nullptr;
}

}  // namespace derivcheck
