#include "typecheck/infer/value_lookup.h"

#include <algorithm>
#include <optional>

#include "typecheck/sema/access.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

bool IsStaticMember(const Decl& member) {
  return member.Has(Modifier::kStatic) || member.Is(DeclKind::kInit) ||
         member.Is(DeclKind::kEnumCase) || member.IsType();
}

bool IsAvailable(const Decl& decl) {
  return !decl.Has(Modifier::kUnavailable) &&
         (decl.parent == nullptr || !decl.parent->Has(Modifier::kUnavailable));
}

bool IsRequirement(const Decl* member) { return member->parent->Is(DeclKind::kProtocol); }

// Whether `base` meets the conditions of the protocol extension, if any, that declares `member`.
bool IsApplicable(TypeRelations& relations, Type base, const Decl& member) {
  Sema& sema = relations.sema();
  if (!sema.nominals.GetParentNominal(member)->Is(DeclKind::kProtocol)) return true;
  return std::ranges::none_of(
      sema.signatures.GetGenericSignature(*member.parent).requirements,
      [&](const Requirement& each) {
        return relations.CheckRequirement(sema.types.Substitute(each, {base})).is_mismatch();
      });
}

// On a concrete type, a requirement stands only for a witness that the compiler derives.
void RemoveWitnessedRequirements(TypeRelations& relations, Type base,
                                 std::vector<const Decl*>& members) {
  const auto requirements = std::ranges::stable_partition(members, std::not_fn(IsRequirement));
  const auto has_witness = [&](const Decl* requirement) {
    return std::any_of(members.begin(), requirements.begin(), [&](const Decl* member) {
      return HaveSameLabels(*member, *requirement) &&
             (member->kind == requirement->kind || member->Is(DeclKind::kEnumCase)) &&
             IsApplicable(relations, base, *member);
    });
  };
  members.erase(std::remove_if(requirements.begin(), members.end(), has_witness), members.end());
}

}  // namespace

const Decl* FindEnclosingTypeContext(const Decl& decl) {
  const Decl* scope = decl.parent;
  while (scope != nullptr && !scope->IsTypeContext()) scope = scope->parent;
  return scope;
}

List<OverloadChoice> ValueLookup::Intern(const std::vector<OverloadChoice>& choices) {
  if (choices.empty()) return {};
  const absl::Span<const OverloadChoice> key(choices);
  const absl::Span<const OverloadChoice> interned = *choice_lists_.lazy_emplace(
      key,
      [&](const auto& construct) { construct(sema_.types.arena().Copy(key).data(), key.size()); });
  return {interned.data(), interned.size()};
}

// `class_base` is the base for the members that are not those of a protocol.
OverloadSet& ValueLookup::MakeOverloadSet(const std::vector<const Decl*>& decls, Type base,
                                          Type class_base) {
  OverloadSet& set = *sema_.types.arena().New<OverloadSet>();
  std::vector<OverloadChoice> functions;
  std::vector<OverloadChoice> values;
  for (const Decl* decl : decls) {
    const bool is_of_class =
        class_base != base && sema_.nominals.GetParentNominal(*decl)->Is(DeclKind::kClass);
    const OverloadChoice choice{decl, is_of_class ? class_base : base};
    if (decl->IsType()) {
      set.has_type = true;
    } else if (decl->Is(DeclKind::kVar) ||
               (decl->Is(DeclKind::kEnumCase) && decl->params.empty())) {
      values.push_back(choice);
    } else if (IsCallable(*decl) || decl->Is(DeclKind::kEnumCase)) {
      functions.push_back(choice);
    }
  }
  set.functions = Intern(functions);
  set.values = Intern(values);
  return set;
}

const OverloadSet& ValueLookup::LookupTopLevel(Name name, const Decl& from) {
  if (const auto found = top_level_.find({from.file, name}); found != top_level_.end()) {
    return *found->second;
  }
  const OverloadSet& set =
      CollectTopLevel(sema_.modules.GetModulesToSearch(*from.file, name), name, from);
  top_level_.try_emplace({from.file, name}, &set);
  return set;
}

const OverloadSet& ValueLookup::LookupInModule(ModuleScope& module, Name name, const Decl& from) {
  return CollectTopLevel(sema_.modules.CollectExportedModules(module), name, from);
}

const OverloadSet& ValueLookup::CollectTopLevel(List<ModuleScope*> modules, Name name,
                                                const Decl& from) {
  const HashedName hashed(name);
  std::vector<const Decl*> decls;
  for (ModuleScope* module : modules) {
    // A variable or type shadows the variables and types of the modules after its own.
    const bool is_shadowed =
        std::ranges::any_of(decls, [](const Decl* decl) { return !decl->Is(DeclKind::kFunc); });
    for (const Decl* decl :
         sema_.overloads.FilterByFile(sema_.modules.LookupTopLevel(*module, hashed), *from.file)) {
      if ((!is_shadowed || decl->Is(DeclKind::kFunc)) && IsAvailable(*decl) &&
          IsAccessible(sema_, *decl, from)) {
        decls.push_back(decl);
      }
    }
  }
  // Scripts that are checked together may each declare the same name.
  const auto is_in_file = [&](const Decl* decl) { return decl->file == from.file; };
  const auto is_variable = [](const Decl* decl) { return decl->Is(DeclKind::kVar); };
  if (std::ranges::any_of(decls, [&](const Decl* d) { return is_variable(d) && is_in_file(d); })) {
    std::erase_if(decls, [&](const Decl* decl) { return is_variable(decl) && !is_in_file(decl); });
  }
  OverloadSet& set = MakeOverloadSet(decls, nullptr, nullptr);
  const Unknown* hidden = sema_.lookup.FindHiddenTopLevelReason(modules, name);
  if (hidden != nullptr && hidden->origin == Unknown::Origin::kLibrary) {
    set.incomplete_reason = hidden;
  } else {
    set.incomplete_reason = sema_.FindUndecidedUnknown(UndecidedName::Kind::kDeclaration, name);
  }
  return set;
}

const OverloadSet& ValueLookup::LookupQualified(TypeRelations& relations, Type base, Name name,
                                                bool is_static, const Decl& from) {
  const MemberKey key(&relations.environment(), base, name, is_static);
  const auto found = members_.find(key);
  if (found != members_.end() && !found->second->is_context_dependent) return *found->second;
  const OverloadSet* first = found == members_.end() ? nullptr : found->second;

  const Decl* type_context = FindEnclosingTypeContext(from);
  const void* context =
      type_context != nullptr ? static_cast<const void*>(type_context) : from.file;
  if (const auto cached = by_context_.find({first, context}); cached != by_context_.end()) {
    return *cached->second;
  }
  const uint64_t provisional_read_count = sema_.evaluator.provisional_read_count();
  const OverloadSet& set = CollectMembers(relations, base, name, is_static, from);
  if (sema_.evaluator.provisional_read_count() != provisional_read_count) return set;
  if (first == nullptr) first = members_.try_emplace(key, &set).first->second;
  if (set.is_context_dependent) by_context_.try_emplace({first, context}, &set);
  return set;
}

std::vector<const Decl*> ValueLookup::GetLookupContexts(TypeRelations& relations, Type base) {
  std::vector<const Decl*> contexts;
  const auto add = [&](const Decl& nominal) {
    const bool is_first = contexts.empty();
    for (const Decl* context : sema_.lookup.GetLookupContexts(nominal)) {
      if (is_first || std::ranges::find(contexts, context) == contexts.end()) {
        contexts.push_back(context);
      }
    }
  };
  if (base->Is(TypeKind::kOpaque)) base = base->args[0];
  if (base->Is(TypeKind::kNominal)) {
    add(*base->decl);
    for (const Name name : {"Equatable", "Hashable"}) {
      if (!base->IsNominal(DeclKind::kEnum)) break;
      const Decl& protocol = *sema_.GetStdlibDecl(name);
      if (relations.CheckConforms(base, protocol).holds) add(protocol);
    }
  } else if (base->Is(TypeKind::kExistential)) {
    for (Type part : base->args) add(*part->decl);
  } else if (base->IsTypeParameter()) {
    if (Type superclass = relations.FindSuperclass(base)) add(*superclass->decl);
    for (const Decl* protocol : relations.environment().GetRequiredProtocols(base)) {
      if (std::ranges::find(contexts, protocol) == contexts.end()) contexts.push_back(protocol);
    }
  }
  return contexts;
}

const OverloadSet& ValueLookup::CollectMembers(TypeRelations& relations, Type base, Name name,
                                               bool is_static, const Decl& from) {
  const HashedName hashed(name);
  std::vector<const Decl*> members;
  bool is_context_dependent = false;
  const Unknown* incomplete_reason = nullptr;
  const ModuleScope* from_module = &sema_.modules.GetParentModule(from);
  const auto add = [&](List<const Decl*> found) {
    for (const Decl* member : found) {
      if (IsStaticMember(*member) != is_static || !IsAvailable(*member)) continue;
      const bool is_accessible = IsAccessible(sema_, *member, from);
      // An internal member of another module is accessible to files with `@testable import`.
      is_context_dependent |=
          IsFileScoped(member->access) || IsFileScoped(member->parent->access) ||
          (&sema_.modules.GetParentModule(*member) != from_module &&
           (!is_accessible || !sema_.modules.GetFileScope(*from.file).testable.empty()));
      if (is_accessible) members.push_back(member);
    }
  };
  for (const Decl* context : GetLookupContexts(relations, base)) {
    if (AsUnknown(context) != nullptr && context != base->decl) continue;
    add(sema_.nominals.GetMembers(*context).Find(hashed));
    add(sema_.derived_members.GetDerivedMembers(*context, name));
    if (incomplete_reason == nullptr) {
      incomplete_reason = sema_.modules.IsEmbedded(*context)
                              ? sema_.nominals.FindHiddenMemberReason(*context, name)
                              : sema_.FindUndecidedMemberUnknown(*context, name);
    }
  }
  // swiftc resolves an operator among requirements and witnesses alike.
  if (base->Is(TypeKind::kNominal) && !IsOperatorName(name))
    RemoveWitnessedRequirements(relations, base, members);
  const Type bound = base->IsTypeParameter() ? relations.FindSuperclass(base) : nullptr;
  OverloadSet& set = MakeOverloadSet(members, base, bound != nullptr ? bound : base);
  set.is_context_dependent = is_context_dependent;
  set.incomplete_reason = incomplete_reason;
  return set;
}

const Unknown* ValueLookup::FindHiddenMemberReason(TypeRelations& relations, Type base, Name name) {
  for (const Decl* context : GetLookupContexts(relations, base)) {
    if (const Unknown* reason = sema_.nominals.FindHiddenMemberReason(*context, name))
      return reason;
  }
  return nullptr;
}

}  // namespace derivcheck
