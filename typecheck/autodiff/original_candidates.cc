#include "typecheck/autodiff/original_candidates.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "typecheck/autodiff/original_match.h"
#include "typecheck/autodiff/typo_correction.h"
#include "typecheck/sema/access.h"

namespace derivcheck {
namespace {

const Decl* FindEnclosingNominal(Sema& sema, const Decl& decl) {
  const Decl* scope = decl.parent;
  while (scope != nullptr && !scope->IsTypeContext()) scope = scope->parent;
  return scope == nullptr ? nullptr : sema.nominals.GetSelfNominal(*scope);
}

}  // namespace

ModuleScope* FindQualifyingModule(const AttributeCheck& check) {
  const TypeRepr* qualifier = check.arguments().original.qualifier;
  if (qualifier == nullptr || check.checked.Is(AttributeKind::kTranspose) ||
      qualifier->kind != TypeReprKind::kNamed || qualifier->base != nullptr ||
      !check.sema.lookup.LookupUnqualifiedType(qualifier->name, check.attached_decl(), false)
           .empty()) {
    return nullptr;
  }
  return check.sema.lookup.FindModule(qualifier->name, check.attached_decl());
}

OriginalCandidateLookup::OriginalCandidateLookup(AttributeCheck& check)
    : check_(check),
      sema_(check.sema),
      attached_decl_(check.attached_decl()),
      name_(check.arguments().original),
      nominal_(FindEnclosingNominal(check.sema, check.attached_decl())) {
  if (ModuleScope* module = FindQualifyingModule(check)) {
    nominal_ = nullptr;
    qualifying_modules_ = sema_.modules.CollectExportedModules(*module);
  } else if (name_.qualifier != nullptr) {
    nominal_ = GetSelfNominal(sema_.resolver.ResolveUnbound(*name_.qualifier, attached_decl_));
  }
}

const Decl* OriginalCandidateLookup::GetSelfNominal(Type type) {
  type = check_.spaces().environment().Reduce(type);
  if (type->Is(TypeKind::kDynamicSelf)) type = type->args[0];
  if (type->Is(TypeKind::kExistential) && !type->args.empty()) type = type->args[0];
  if (type->decl != nullptr) return type->decl;
  if (nominal_ != nullptr && type == check_.checked.expected_original_type->context)
    return nominal_;
  // A generic parameter has only its protocols' members.
  for (const Requirement& requirement : check_.checked.derivative_signature->requirements) {
    if (requirement.subject == type && requirement.other->decl != nullptr)
      return requirement.other->decl;
  }
  return sema_.types.MakeUnknown("cannot determine which type the qualifier names");
}

List<ModuleScope*> OriginalCandidateLookup::GetSearchedModules() const {
  return qualifying_modules_.empty()
             ? List<ModuleScope*>(sema_.modules.GetFileScope(*attached_decl_.file).visible)
             : qualifying_modules_;
}

// The compiler ignores access control when it looks for a free function to transpose.
bool OriginalCandidateLookup::IsCandidateAccessible(const Decl& decl) const {
  if (decl.IsMember() && !sema_.modules.IsMemberImported(decl, *attached_decl_.file)) return false;
  if (!check_.checked.Is(AttributeKind::kTranspose) || decl.IsMember())
    return IsAccessible(sema_, decl, attached_decl_);
  return sema_.modules.ImportsTransitively(sema_.modules.GetParentModule(attached_decl_),
                                           sema_.modules.GetParentModule(decl));
}

bool OriginalCandidateLookup::HasMatchingLabels(const Decl& decl) const {
  if (!name_.has_labels) return true;
  return !decl.IsType() && !decl.Is(DeclKind::kVar) &&
         std::ranges::equal(decl.params, name_.labels, {}, &Param::label);
}

std::vector<const Decl*> OriginalCandidateLookup::FindCandidates(Name name,
                                                                 bool include_inherited) {
  std::vector<const Decl*> candidates;
  const auto add = [&](List<const Decl*> decls) {
    for (const Decl* decl : decls) {
      if (include_inherited && candidates.size() == kMaxExplainedCandidates) return;
      if (HasMatchingLabels(*decl) && IsCandidateAccessible(*decl)) candidates.push_back(decl);
    }
  };
  const auto add_overloads = [&](List<const Decl*> decls) {
    if (decls.empty()) return;
    OverloadIndex& overloads = sema_.overloads;
    GenericEnvironment& environment = check_.spaces().environment();
    if (!check_.checked.Is(AttributeKind::kTranspose) || nominal_ != nullptr)
      decls = overloads.FilterByFile(decls, *attached_decl_.file);
    if (name_.has_labels) decls = overloads.FilterByLabels(decls, name_.labels);
    decls = overloads.FilterByTypes(
        decls, GetParameterAndResultTypes(*check_.checked.expected_original_type), name_.accessor,
        environment);
    decls = overloads.FilterByRequirements(decls, environment);
    exceeds_candidate_limit_ |= decls.size() > kMaxCandidates;
    if (!exceeds_candidate_limit_) add(decls);
  };
  if (nominal_ == nullptr) {
    // A local declaration shadows those of enclosing scopes.
    for (const Decl* scope = attached_decl_.parent; scope != nullptr && qualifying_modules_.empty();
         scope = scope->parent) {
      add(sema_.lookup.LookupLocals(*scope, name));
      if (!candidates.empty()) return candidates;
    }
    for (ModuleScope* module : qualifying_modules_.empty()
                                   ? sema_.modules.GetModulesToSearch(*attached_decl_.file, name)
                                   : qualifying_modules_) {
      const List<const Decl*> decls = sema_.modules.LookupTopLevel(*module, name);
      include_inherited ? add(decls) : add_overloads(decls);
    }
    if (include_inherited && IsOperatorName(name)) AddMemberOperators(name, add);
    return candidates;
  }
  add(sema_.derived_members.GetDerivedMembers(*nominal_, name));
  if (!include_inherited) {
    add_overloads(sema_.nominals.GetMembers(*nominal_).Find(name));
    // A qualifier may name a type that inherits from the derivative's.
    const Decl* owner = check_.checked.expected_original_type->owner;
    if (owner != nullptr && owner != nominal_ &&
        std::ranges::count(sema_.lookup.GetLookupContexts(*nominal_), owner) != 0) {
      add_overloads(sema_.nominals.GetMembers(*owner).Find(name));
    }
    return candidates;
  }
  for (const Decl* ancestor : GetSearchedContexts())
    add(sema_.nominals.GetMembers(*ancestor).Find(name));
  return candidates;
}

std::vector<const Decl*> OriginalCandidateLookup::GetSearchedContexts() {
  const List<const Decl*> lookup_contexts = sema_.lookup.GetLookupContexts(*nominal_);
  std::vector<const Decl*> searched(lookup_contexts.begin(), lookup_contexts.end());
  if (!nominal_->Is(DeclKind::kProtocol) ||
      (name_.qualifier != nullptr && name_.qualifier->name != "Self"))
    return searched;
  for (const Requirement& requirement : check_.checked.derivative_signature->requirements) {
    const Decl* bound = requirement.other->decl;
    if (requirement.subject != sema_.types.GetGenericParam(0) || bound == nullptr ||
        bound == nominal_)
      continue;
    const List<const Decl*> more = sema_.lookup.GetLookupContexts(*bound);
    searched.insert(searched.end(), more.begin(), more.end());
  }
  return searched;
}

// Operator lookup is global. The operators of the operand types give the most useful diagnostic.
template <typename Add>
void OriginalCandidateLookup::AddMemberOperators(Name name, const Add& add) {
  std::vector<const Decl*> owners;
  for (const Parameter& parameter : check_.checked.expected_original_type->declared_parameters()) {
    if (const Decl* decl = parameter.type->decl) {
      add(sema_.derived_members.GetDerivedMembers(*decl, name));
      owners.push_back(decl);
    }
  }
  for (Name library : {"Int", "Bool", "Comparable", "Equatable"})
    owners.push_back(sema_.GetStdlibDecl(library));
  for (const Decl* owner : owners) add(sema_.nominals.GetMembers(*owner).Find(name));
  if (const Decl* member = FindMemberOfAdjacentType(name)) add({&member, 1});
}

const Decl* OriginalCandidateLookup::FindMemberOfAdjacentType(Name name) {
  for (const Decl* decl : GetAdjacentDecls(attached_decl_, /*is_at_file_scope=*/true)) {
    if (!decl->IsTypeContext()) continue;
    for (const Decl* member :
         sema_.nominals.GetMembers(*sema_.nominals.GetSelfNominal(*decl)).Find(name)) {
      if (!member->IsType()) return member;
    }
  }
  return nullptr;
}

const Function* OriginalCandidateLookup::FindViableCandidatesNamed(Name name) {
  const bool had_labels = std::exchange(name_.has_labels, false);
  std::vector<const Function*> viable;
  for (const Decl* candidate : FindCandidates(name, /*include_inherited=*/false)) {
    const OriginalMatch match = MatchOriginal(check_, *candidate, false);
    if (match.differences.empty()) viable.push_back(match.function);
  }
  name_.has_labels = had_labels;
  return viable.size() == 1 && !exceeds_candidate_limit_ ? viable[0] : nullptr;
}

}  // namespace derivcheck
