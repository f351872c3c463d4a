#include "typecheck/infer/differentiable_type_index.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "base/limits.h"
#include "parse/characters.h"
#include "typecheck/infer/word_search.h"
#include "typecheck/sema/sema.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {
namespace {

// The label that every call of `decl` starts with, or for a property every call of the memberwise
// initializer. Empty if calls can start in any way.
Name GetFirstLabel(const Decl& decl) {
  if (!decl.params.empty())
    return decl.params[0].default_value.empty() ? decl.params[0].label : Name();
  if (!decl.Is(DeclKind::kVar) || !decl.IsMember()) return {};
  const std::vector<const Decl*> stored = GetStoredProperties(*decl.parent);
  const bool is_required = !stored.empty() && stored[0]->initial_value.empty() &&
                           stored[0]->type != nullptr &&
                           stored[0]->type->kind != TypeReprKind::kOptional;
  return is_required ? stored[0]->name : Name();
}

}  // namespace

DifferentiableTypeIndex::DifferentiableTypeIndex(Sema& sema) : sema_(sema) {
  AddTrigger("differentiable").is_any_use = true;
  for (const Name name : {"differentiableMap", "differentiableReduce"}) {
    AddTrigger(name).first_labels = {""};
  }
  for (const Name name :
       {"derivative", "differential", "gradient", "pullback", "valueWithDerivative",
        "valueWithDifferential", "valueWithGradient", "valueWithPullback"}) {
    AddTrigger(name).first_labels = {"at", "of"};
  }
  for (const ModuleScope* module : sema.modules.sources()) {
    for (const ParsedFile* file : module->input->files) {
      for (const TypeAttributeUse& use : file->type_attributes) AddDeclaration(*use.owner);
    }
  }
  for (int round = 0; round < kMaxNesting && std::exchange(has_new_yielding_name_, false);
       ++round) {
    for (const ModuleScope* module : sema.modules.sources()) {
      for (const ParsedFile* file : module->input->files) AddDependentDeclarations(file->decls);
    }
  }
  is_complete_ = !has_new_yielding_name_;
}

bool DifferentiableTypeIndex::HasPunctuationTrigger(std::string_view text) const {
  return std::ranges::any_of(punctuation_triggers_,
                             [text](Name name) { return absl::StrContains(text, name); });
}

bool DifferentiableTypeIndex::IsInType(const TypeRepr* type) const {
  for (; type != nullptr; type = type->base) {
    const bool is_in_node =
        type->attribute == TypeAttribute::kDifferentiable ||
        type->attribute == TypeAttribute::kLinear ||
        (type->kind == TypeReprKind::kNamed && type_names_.contains(type->name));
    if (is_in_node || std::ranges::any_of(type->elements, [this](const TypeElement& element) {
          return IsInType(element.type);
        }))
      return true;
  }
  return false;
}

bool DifferentiableTypeIndex::IsInGenerics(const Decl& decl) const {
  if (!is_complete_) return true;
  if (decl.generics == nullptr) return false;
  const auto is_in_param = [this](const GenericParam& param) { return IsInType(param.constraint); };
  const auto is_in_requirement = [this](const RequirementRepr& requirement) {
    return IsInType(requirement.subject) || IsInType(requirement.constraint);
  };
  return std::ranges::any_of(decl.generics->params, is_in_param) ||
         std::ranges::any_of(decl.generics->requirements, is_in_requirement);
}

bool DifferentiableTypeIndex::IsInSupertypes(const Decl& decl) const {
  return std::ranges::any_of(decl.inherited,
                             [this](const TypeRepr* type) { return IsInType(type); });
}

bool DifferentiableTypeIndex::IsInParams(List<Param> params) const {
  return std::ranges::any_of(params, [this](const Param& param) { return IsInType(param.type); });
}

bool DifferentiableTypeIndex::IsInInitialValue(const Decl& decl) const {
  if (decl.initial_value.empty()) return false;
  const SourceFile& source = *decl.file->source;
  const auto may_yield_type = [this](Name name) {
    const Trigger* trigger = FindTrigger(name);
    return trigger != nullptr && trigger->may_yield_type;
  };
  return HasWordInCode(source, decl.initial_value, may_yield_type) ||
         std::ranges::any_of(punctuation_triggers_, [&](Name name) {
           return may_yield_type(name) &&
                  absl::StrContains(source.GetText(decl.initial_value), name);
         });
}

DifferentiableTypeIndex::Trigger& DifferentiableTypeIndex::AddTrigger(Name name) {
  const auto [entry, is_new] = triggers_.try_emplace(name);
  if (!is_new || name.empty()) return entry->second;  // A malformed declaration has no name.
  if (!IsWordByte(name[0])) punctuation_triggers_.push_back(name);
  filter_.set(HashWord(name));
  return entry->second;
}

DifferentiableTypeIndex::Trigger& DifferentiableTypeIndex::AddCallTrigger(Name name, Name label) {
  Trigger& trigger = AddTrigger(name);
  if (std::ranges::find(trigger.first_labels, label) == trigger.first_labels.end())
    trigger.first_labels.push_back(label);
  return trigger;
}

void DifferentiableTypeIndex::AddYieldingName(Name name) {
  Trigger& trigger = AddTrigger(name);
  trigger.is_any_use = true;
  has_new_yielding_name_ |= !std::exchange(trigger.may_yield_type, true);
}

void DifferentiableTypeIndex::AddTypeName(Name name) {
  AddYieldingName(name);
  has_new_yielding_name_ |= type_names_.insert(name).second;
}

void DifferentiableTypeIndex::AddDeclaration(const Decl& decl) {
  decls_.insert(&decl);
  if (decl.Is(DeclKind::kExtension)) {
    if (IsInSupertypes(decl)) AddTypeName(sema_.nominals.GetSelfNominal(decl)->name);
  } else if (!decl.name.empty()) {
    decl.IsType() ? AddTypeName(decl.name) : AddValueDeclaration(decl);
  }
}

void DifferentiableTypeIndex::AddValueDeclaration(const Decl& decl) {
  const bool is_in_result = IsInType(decl.type);
  // A use of these names no declaration, so any subscript or call may be one.
  const auto add_bracket = [&](Name bracket) {
    AddTrigger(bracket);
    if (is_in_result) AddYieldingName(bracket);
  };
  if (decl.Is(DeclKind::kSubscript)) add_bracket("[");
  if (decl.name == "callAsFunction") {
    add_bracket("(");
    add_bracket("{");
  }
  const Name label = GetFirstLabel(decl);
  if (decl.Is(DeclKind::kInit) || (decl.Is(DeclKind::kVar) && decl.IsMember())) {
    for (const Name name : {"init", "Self"}) {
      AddCallTrigger(name, label).converts_only_last_argument = false;
    }
    if (decl.IsMember()) AddTrigger(sema_.nominals.GetParentNominal(decl)->name).is_any_use = true;
    if (decl.Is(DeclKind::kInit)) return;
  }
  // A generic function that is not called needs a written type, which is a trigger itself.
  const bool needs_call = decl.Is(DeclKind::kFunc) && decl.generics != nullptr &&
                          !decl.generics->params.empty() && !decl.params.empty() && !is_in_result;
  if (!needs_call) return AddYieldingName(decl.name);
  AddCallTrigger(decl.name, label).converts_only_last_argument &=
      !IsInParams(decl.params.first(decl.params.size() - 1)) && !IsInGenerics(decl);
}

void DifferentiableTypeIndex::AddDependentDeclarations(List<const Decl*> decls) {
  for (const Decl* decl : decls) {
    if (IsInType(decl->type) || IsInParams(decl->params) || IsInSupertypes(*decl) ||
        IsInGenerics(*decl) || IsInInitialValue(*decl)) {
      AddDeclaration(*decl);
    }
    if (decl->IsTypeContext()) AddDependentDeclarations(decl->members);
  }
}

}  // namespace derivcheck
