#include "typecheck/sema/nominal_table.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "absl/strings/str_cat.h"
#include "typecheck/sema/attached_macros.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

void NominalTable::BindSourceExtensions() {
  std::vector<const Decl*> extensions;
  for (const ModuleScope* module : sema_.modules.sources()) {
    for (const ParsedFile* file : module->input->files) {
      for (const Decl* decl : file->decls) {
        if (decl->Is(DeclKind::kExtension)) extensions.push_back(decl);
      }
    }
  }
  BindExtensions(extensions);

  // Deriving a tangent needs every other extension to be bound.
  std::vector<std::pair<const Decl*, const Decl*>> bindings;
  for (const Decl* extension : extensions) {
    const Unknown* unknown = AsUnknown(GetSelfNominal(*extension));
    if (unknown == nullptr || unknown->origin != Unknown::Origin::kOther) continue;
    if (bindings.empty()) sema_.ClearLookupCaches();
    bindings.emplace_back(extension, ResolveImportedTypeWitness(*extension));
  }
  for (const auto& [extension, nominal] : bindings) {
    if (nominal == nullptr) continue;
    extended_nominals_[extension] = nominal;
    AddContext(GetInfo(*nominal), *extension);
  }
}

// A compiled module declares its derived and inferred associated types, so clients can extend them.
const Decl* NominalTable::ResolveImportedTypeWitness(const Decl& extension) {
  if (extension.type == nullptr) return nullptr;
  const Type type = sema_.resolver.ResolveHead(*extension.type, extension);
  const Decl* base = type->Is(TypeKind::kDependentMember) ? type->args[0]->decl : nullptr;
  if (base == nullptr || type->unknown != nullptr ||
      &sema_.modules.GetParentModule(*base) == &sema_.modules.GetParentModule(extension)) {
    return nullptr;
  }
  const Type witness = sema_.GetDeclEnvironment(*base).Reduce(type);
  return witness->Is(TypeKind::kNominal) && !witness->IsUnknown() ? witness->decl : nullptr;
}

// `extension A.B` may reference a type that another extension of `A` declares. So bind shorter
// names first, and retry unresolved extensions in the next round.
void NominalTable::BindExtensions(std::vector<const Decl*> extensions) {
  const auto get_depth = [](const Decl* extension) {
    int count = 0;
    for (const TypeRepr* part = extension->type; part != nullptr; part = part->base) ++count;
    return count;
  };
  std::ranges::stable_sort(extensions, {}, get_depth);
  bool is_last_round = false;
  for (int round = 1; !extensions.empty(); ++round) {
    // Rebuilding a large type's member index after each extension would take quadratic time.
    constexpr size_t kMaxEagerlyReindexedMembers = 256;
    std::vector<std::pair<NominalInfo*, const Decl*>> deferred;
    const size_t bound_count = std::erase_if(extensions, [&](const Decl* extension) {
      const Decl* nominal = sema_.resolver.ResolveExtendedDecl(*extension);
      if (AsUnknown(nominal) != nullptr && !is_last_round) return false;
      if (GetNestingDepth(*nominal) > kMaxNesting) {
        nominal = sema_.types.MakeUnknown(
            absl::StrCat("the nesting of a type exceeds the limit of ", kMaxNesting, " levels"));
      }
      extended_nominals_[extension] = nominal;
      // Two such unknowns may be different types, so they must not share members.
      const Unknown* unknown = AsUnknown(nominal);
      if (unknown != nullptr && unknown->origin == Unknown::Origin::kOther) return true;
      NominalInfo& info = GetInfo(*nominal);
      if (info.members && info.members->all().size() > kMaxEagerlyReindexedMembers) {
        deferred.emplace_back(&info, extension);
      } else {
        AddContext(info, *extension);
      }
      return true;
    });
    for (const auto& [info, extension] : deferred) AddContext(*info, *extension);
    is_last_round = bound_count == 0 || round == kMaxExtensionRounds;
    if (!extensions.empty()) sema_.ClearLookupCaches();
  }
}

void NominalTable::AddContext(NominalInfo& info, const Decl& extension) {
  info.contexts.push_back(&extension);
  info.members.reset();
  info.merged_members.Clear();
  info.all_members = {};
  info.hidden_member_reason.reset();
  info.member_macro_name.reset();
}

int NominalTable::GetNestingDepth(const Decl& nominal) {
  int depth = 0;
  for (const Decl* type = &nominal; type != nullptr; type = GetParentNominal(*type)) ++depth;
  return depth;
}

const Decl* NominalTable::GetSelfNominal(const Decl& context) {
  if (!context.Is(DeclKind::kExtension)) return &context;
  if (const auto found = extended_nominals_.find(&context); found != extended_nominals_.end())
    return found->second;
  return context.parent == nullptr ? sema_.resolver.ResolveExtendedDecl(context)
                                   : sema_.types.MakeUnknown("an extension is not at file scope");
}

NominalTable::NominalInfo& NominalTable::GetInfo(const Decl& nominal) {
  const auto [entry, is_new] = infos_.try_emplace(&nominal);
  NominalInfo& info = entry->second;
  if (!is_new || AsUnknown(&nominal) != nullptr) return info;
  info.contexts.push_back(&nominal);
  if (sema_.modules.GetParentModule(nominal).library != nullptr &&
      (nominal.parent == nullptr || nominal.IsMember())) {
    BindLibraryGroups(info, GetParentNominal(nominal));
  }
  return info;
}

void NominalTable::BindLibraryGroups(NominalInfo& info, const Decl* owner) {
  const Decl& nominal = *info.contexts[0];
  absl::InlinedVector<LibraryGroup, 2> groups;
  if (owner != nullptr) {
    for (const auto& [module, parent] : GetInfo(*owner).library_groups) {
      if (const stdlib::Group* group = stdlib::FindMemberGroup(*parent, nominal.name)) {
        groups.push_back({module, group});
      }
    }
  } else {
    const bool is_embedded = sema_.modules.IsEmbedded(nominal);
    for (ModuleScope* module : sema_.modules.embedded()) {
      const stdlib::Group* group = stdlib::FindGroup(*module->embedded, nominal.name);
      if (group == nullptr) continue;
      // A source module that replaces an embedded one may reuse the name of another module's type.
      if (!is_embedded && !sema_.modules.LookupTopLevel(*module, nominal.name).empty()) return;
      groups.push_back({module, group});
    }
  }
  for (const auto& [module, group] : groups) {
    if (stdlib::GetText(*group).empty()) continue;
    for (const Decl* decl : sema_.modules.LoadLibraryGroup(*module, *group).decls) {
      if (decl->Is(DeclKind::kExtension) && !decl->inherited.empty()) {
        extended_nominals_[decl] = &nominal;
        info.contexts.push_back(decl);
      }
    }
  }
  info.library_groups = std::move(groups);
}

const ParsedFile* NominalTable::LoadMemberGroup(const NominalInfo& info, const LibraryGroup& parent,
                                                Name name) {
  const stdlib::Group* group = stdlib::FindMemberGroup(*parent.group, name);
  if (group == nullptr) return nullptr;
  const ParsedFile& file = sema_.modules.LoadLibraryGroup(*parent.module, *group);
  for (const Decl* extension : file.decls) {
    // Extensions with an inheritance clause declare the conformances of a nested type.
    if (extension->inherited.empty()) extended_nominals_[extension] = info.contexts[0];
  }
  return &file;
}

const ParsedFile* NominalTable::FindLibraryFile(ModuleScope& module, const Decl* owner, Name name) {
  if (owner == nullptr) {
    const stdlib::Group* group = stdlib::FindGroup(*module.embedded, name);
    return group == nullptr ? nullptr : &sema_.modules.LoadLibraryGroup(module, *group);
  }
  const NominalInfo& info = GetInfo(*owner);
  const auto parent = std::ranges::find(info.library_groups, &module, &LibraryGroup::module);
  return parent == info.library_groups.end() ? nullptr : LoadMemberGroup(info, *parent, name);
}

List<const Decl*> NominalTable::FindLibraryMembers(NominalInfo& info, HashedName name) {
  return info.merged_members.Get(name, sema_.types.arena(),
                                 [&] { return LoadLibraryMembers(info, name); });
}

List<const Decl*> NominalTable::LoadLibraryMembers(const NominalInfo& info, HashedName name) {
  absl::InlinedVector<const Decl*, 16> members;
  for (const LibraryGroup& parent : info.library_groups) {
    const ParsedFile* file = LoadMemberGroup(info, parent, name.text);
    if (file == nullptr) continue;
    for (const Decl* extension : file->decls) {
      for (const Decl* member : extension->members) {
        if (member->name == name.text) members.push_back(member);
      }
    }
  }
  const List<const Decl*> declared = info.members->Find(name);
  if (members.empty()) return declared;
  // The type's own body precedes the library's extensions, and those precede the program's.
  const auto body_end = std::ranges::find_if(
      declared, [&](const Decl* member) { return member->parent != info.contexts[0]; });
  members.insert(members.begin(), declared.begin(), body_end);
  members.insert(members.end(), body_end, declared.end());
  return sema_.types.arena().Copy(members);
}

List<const Decl*> NominalTable::CollectAllMembers(NominalInfo& info) {
  const List<const Decl*> declared = info.members->all();
  if (info.library_groups.empty()) return declared;
  if (!info.all_members.empty()) return info.all_members;
  std::set<Name> names;
  for (const Decl* member : declared) names.insert(member->name);
  for (const LibraryGroup& parent : info.library_groups) {
    for (const stdlib::Group& group : stdlib::GetMemberGroups(*parent.group)) {
      names.insert(stdlib::GetName(group));
    }
  }
  std::vector<const Decl*> members;
  for (const Name name : names) {
    std::ranges::copy(FindLibraryMembers(info, name), std::back_inserter(members));
  }
  return info.all_members = sema_.types.arena().Copy(members);
}

NominalTable::MemberTable NominalTable::GetMembers(const Decl& nominal) {
  NominalInfo& info = GetInfo(nominal);
  if (!info.members) {
    absl::InlinedVector<List<const Decl*>, 4> members;
    for (const Decl* context : info.contexts) members.push_back(context->members);
    info.members.emplace(members, sema_.types.arena());
  }
  return {*this, info};
}

std::string NominalTable::GetQualifiedName(const Decl& nominal) {
  const Decl* owner = GetParentNominal(nominal);
  return owner == nullptr ? std::string(nominal.name)
                          : absl::StrCat(GetQualifiedName(*owner), ".", nominal.name);
}

const Unknown* NominalTable::FindAttachedMacro(const Decl& nominal) {
  for (const Attribute& attribute : nominal.attributes) {
    if (attribute.kind != AttributeKind::kCustom || attribute.type == nullptr) continue;
    const Unknown* unknown = sema_.resolver.ResolveHead(*attribute.type, nominal)->unknown;
    if (unknown != nullptr && unknown->origin != Unknown::Origin::kLibrary) {
      return sema_.types.GetOrCreateUnknownDecl(
          Unknown::Origin::kImport, unknown->name,
          absl::StrCat("the macro '@", unknown->name, "' may add members or conformances to '",
                       nominal.name, "'"));
    }
  }
  return nullptr;
}

const Unknown* NominalTable::FindHiddenMemberReason(const Decl& nominal, Name name) {
  if (const Unknown* unknown = AsUnknown(&nominal)) return unknown;
  if (const Unknown* reason = sema_.FindUndecidedMemberUnknown(nominal, name)) return reason;
  NominalInfo& info = GetInfo(nominal);
  if (!info.unmodelled_members) info.unmodelled_members = CollectUnmodelledMembers(nominal);
  if (std::ranges::binary_search(*info.unmodelled_members, name)) {
    return sema_.GetUnmodelledUnknown(absl::StrCat(GetQualifiedName(nominal), ".", name));
  }
  if (!info.hidden_member_reason) info.hidden_member_reason = ComputeHiddenMemberReason(nominal);
  if (*info.hidden_member_reason != nullptr) return *info.hidden_member_reason;
  if (const Unknown* macro = FindAttachedMacro(nominal)) return macro;
  // A property wrapper from a missing module looks like a macro, and must not hide the tangent.
  if (name == kTangentVector) return nullptr;
  if (!info.member_macro_name) {
    Name macro = FindAttachedMacroName(sema_, List<const Decl*>(info.contexts).subspan(1));
    for (size_t i = 0; i < info.contexts.size() && macro.empty(); ++i) {
      macro = FindAttachedMacroName(sema_, info.contexts[i]->members);
    }
    info.member_macro_name = macro;
  }
  if (info.member_macro_name->empty()) return nullptr;
  return sema_.types.GetOrCreateUnknownDecl(
      Unknown::Origin::kImport, name,
      absl::StrCat("the macro '@", *info.member_macro_name, "' may declare '", name, "'"));
}

List<Name> NominalTable::CollectUnmodelledMembers(const Decl& nominal) {
  if (sema_.modules.GetParentModule(nominal).library == nullptr) return {};
  const std::string prefix = GetQualifiedName(nominal) + ".";
  std::vector<Name> members;
  for (const ModuleScope* module : sema_.modules.embedded()) {
    for (const Name name : stdlib::FindUnmodelledNames(*module->embedded, prefix))
      members.push_back(name.substr(prefix.size()));
  }
  std::ranges::sort(members);
  return sema_.types.arena().Copy(members);
}

const Unknown* NominalTable::ComputeHiddenMemberReason(const Decl& nominal) {
  for (const Decl* context : GetDeclAndExtensions(nominal)) {
    if (context->Has(DeclFlag::kHasMemberParseError) || context->file->has_parse_error) {
      return sema_.types.MakeUnknown(
          absl::StrCat("a syntax error may hide a member of '", nominal.name, "'"));
    }
    if (std::ranges::any_of(context->members, [](const Decl* member) {
          return member->Is(DeclKind::kMacroExpansion);
        })) {
      return sema_.types.MakeUnknown(
          absl::StrCat("a macro may declare members of '", nominal.name, "'"));
    }
  }
  return nullptr;
}

}  // namespace derivcheck
