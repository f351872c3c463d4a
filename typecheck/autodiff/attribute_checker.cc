#include "typecheck/autodiff/attribute_checker.h"

#include <algorithm>
#include <iterator>
#include <ranges>

#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/derivative_attribute.h"
#include "typecheck/autodiff/differentiable_attribute.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/autodiff/linear_map.h"
#include "typecheck/autodiff/non_nominal_extension.h"
#include "typecheck/autodiff/transpose_attribute.h"
#include "typecheck/autodiff/wrt_set.h"

namespace derivcheck {
namespace {

std::string PrintQuotedWrt(const CheckedAttribute& checked) {
  return absl::StrCat("'", PrintWrt(*checked.expected_original_type, checked.wrt), "'");
}

Note MakePreviousAttributeNote(const CheckedAttribute& other) {
  return {MakeLocation(*other.attached_decl, other.syntax->span), "the other attribute is here"};
}

// Calls `visit` with each `@differentiable` on `decl` and on its accessors, in the compiler's
// order: the last in the source first.
template <typename Visit>
void ForEachDifferentiable(const Decl& decl, const Visit& visit) {
  for (const Attribute& attribute : std::views::reverse(decl.attributes)) {
    if (attribute.kind == AttributeKind::kDifferentiable) visit(decl, attribute);
  }
  if (!decl.IsStorage()) return;
  for (const Decl* member : decl.members) {
    if (member->Is(DeclKind::kAccessor)) ForEachDifferentiable(*member, visit);
  }
}

// Calls `visit` with each `@derivative` in `files`, in declaration order.
template <typename Visit>
void ForEachDerivative(List<const ParsedFile*> files, const Visit& visit) {
  for (const ParsedFile* file : files) {
    for (const Decl* attached_decl : file->attributed_decls) {
      for (const Attribute& attribute : std::views::reverse(attached_decl->attributes)) {
        if (attribute.kind == AttributeKind::kDerivative) visit(*attached_decl, attribute);
      }
    }
  }
}

}  // namespace

const CheckedAttribute& AttributeChecker::GetCheckedAttribute(const Decl& attached_decl,
                                                              const Attribute& attribute) {
  if (const auto found = checked_.find({&attached_decl, &attribute}); found != checked_.end())
    return *found->second;
  // Duplicate detection needs every attribute with the same original, so check the whole group.
  if (attribute.kind == AttributeKind::kDifferentiable) {
    CheckDifferentiables(attached_decl.Is(DeclKind::kAccessor) ? *attached_decl.parent
                                                               : attached_decl);
  } else if (attribute.kind == AttributeKind::kDerivative) {
    CheckDerivatives(sema_.modules.GetParentModule(attached_decl), attached_decl.file,
                     GetGroupKey(attached_decl, attribute), attached_decl.params.size());
  } else {
    Check(attached_decl, attribute);
  }
  return *checked_.at({&attached_decl, &attribute});
}

CheckedAttribute& AttributeChecker::Check(const Decl& attached_decl, const Attribute& attribute,
                                          AccessorKind accessor) {
  CheckedAttribute& checked = storage_.emplace_back(CheckedAttribute{&attribute, &attached_decl});
  if (accessor == AccessorKind::kNone)
    checked_.emplace(std::pair(&attached_decl, &attribute), &checked);
  AttributeCheck check(sema_, checked);
  if (attribute.arguments->is_malformed ||
      DiagnoseNonNominalExtension(sema_, GetTopLevelDecl(attached_decl))) {
    // The error is reported by the parser, or once at the extension.
    checked.verdict = Verdict::kInvalid;
  } else if (attached_decl.Has(DeclFlag::kHasParseError)) {
    check.MarkUnverified(sema_.GetParseErrorUnknown(attached_decl));
  } else if (attribute.kind == AttributeKind::kTranspose) {
    CheckTranspose(check);
  } else if ((attribute.kind == AttributeKind::kDerivative
                  ? CheckDerivative(check, class_write_query_)
                  : CheckDifferentiable(check, accessor)) &&
             !sema_.modules.GetFileScope(*attached_decl.file).imports_differentiation) {
    check.MarkUnverified(sema_.types.GetOrCreateUnknownDecl(
        Unknown::Origin::kImport, "_Differentiation",
        "the file does not import _Differentiation, unless a module "
        "that cannot be loaded re-exports it"));
  }
  return checked;
}

void AttributeChecker::CheckDifferentiables(const Decl& decl) {
  std::vector<const CheckedAttribute*> valid;
  const auto check_unique = [&](CheckedAttribute& checked) {
    if (!checked.is_valid()) return;
    const auto duplicate = std::ranges::find_if(valid, [&](const CheckedAttribute* other) {
      return other->original == checked.original && std::ranges::equal(other->wrt, checked.wrt);
    });
    if (duplicate == valid.end()) return valid.push_back(&checked);
    AttributeCheck check(sema_, checked);
    Diagnostic diagnostic = Diagnose<Code::kDuplicateDifferentiable>(
        check.GetAttributeLocation(), GetFullName(*checked.original), PrintQuotedWrt(checked));
    diagnostic.notes.push_back(MakePreviousAttributeNote(**duplicate));
    const bool is_same =
        (*duplicate)->derivative_signature->requirements.data() ==
            checked.derivative_signature->requirements.data() &&
        (*duplicate)->syntax->arguments->is_linear == check.arguments().is_linear &&
        (*duplicate)->attached_decl == checked.attached_decl;
    check.Reject(WithFix(std::move(diagnostic),
                         {"Remove this attribute",
                          is_same ? Applicability::kSafe : Applicability::kDisplayOnly,
                          {Remove(*checked.attached_decl, checked.syntax->span)}}));
  };
  ForEachDifferentiable(decl, [&](const Decl& attached_decl, const Attribute& attribute) {
    CheckedAttribute& checked = Check(attached_decl, attribute);
    check_unique(checked);
    if (!checked.is_valid() || !AppliesToSetter(sema_, attached_decl)) return;
    CheckedAttribute& setter = Check(attached_decl, attribute, AccessorKind::kSet);
    check_unique(setter);
    checked.setter = &setter;
    if (setter.is_valid()) return;
    checked.verdict = setter.verdict;
    checked.unknown_reason = setter.unknown_reason;
    checked.diagnostics = setter.diagnostics;
    for (Diagnostic& diagnostic : checked.diagnostics) {
      diagnostic.notes.push_back(
          {{}, "the attribute applies to the setter too; write it on 'get' to exclude the setter"});
    }
  });
}

std::vector<const CheckedAttribute*> AttributeChecker::GetDifferentiableAttributes(
    const Function& function) {
  std::vector<const CheckedAttribute*> found;
  ForEachDifferentiable(*function.decl, [&](const Decl& attached_decl, const Attribute& attribute) {
    const CheckedAttribute& checked = GetCheckedAttribute(attached_decl, attribute);
    const AccessorKind own =
        attached_decl.IsStorage() ? AccessorKind::kGet : attached_decl.accessor;
    if (own == function.accessor) found.push_back(&checked);
    if (checked.setter != nullptr && function.accessor == AccessorKind::kSet)
      found.push_back(checked.setter);
  });
  return found;
}

AttributeChecker::GroupKey AttributeChecker::GetGroupKey(const Decl& attached_decl,
                                                         const Attribute& attribute) {
  return {attribute.arguments->original.name, sema_.nominals.GetParentNominal(attached_decl)};
}

AttributeChecker::NameGroup* AttributeChecker::FindGroup(ModuleScope& module,
                                                         const ParsedFile* embedded_file,
                                                         GroupKey key) {
  const bool is_embedded = module.embedded != nullptr;
  const auto [slot, is_new] =
      groups_.try_emplace(is_embedded ? static_cast<const void*>(embedded_file) : &module);
  absl::flat_hash_map<GroupKey, NameGroup>& groups = slot->second;
  if (is_new) {
    ForEachDerivative(
        is_embedded ? List<const ParsedFile*>(&embedded_file, 1) : module.input->files,
        [&](const Decl& attached_decl, const Attribute& attribute) {
          groups[GetGroupKey(attached_decl, attribute)].uses.push_back(
              {&attached_decl, &attribute});
        });
    for (auto& [each, group] : groups) {
      if (group.uses.size() > 1) std::ranges::stable_sort(group.uses, {}, &AttributeUse::arity);
    }
  }
  const auto found = groups.find(key);
  return found == groups.end() ? nullptr : &found->second;
}

void AttributeChecker::CheckDerivatives(ModuleScope& module, const ParsedFile* embedded_file,
                                        GroupKey key, std::optional<size_t> arity) {
  NameGroup* group = FindGroup(module, embedded_file, key);
  if (group == nullptr || group->is_checked) return;
  std::span<AttributeUse> uses(group->uses);
  if (arity) {
    uses = std::ranges::equal_range(uses, *arity, {}, &AttributeUse::arity);
    if (uses.empty() || uses[0].is_checked) return;
  }
  group->is_checked = uses.size() == group->uses.size();
  for (AttributeUse& use : uses) {
    if (std::exchange(use.is_checked, true)) continue;
    CheckedAttribute& checked = Check(*use.attached_decl, *use.attribute);
    if (checked.is_valid()) {
      RegisterDerivative(checked, module);
    } else {
      failed_.emplace(&module, key, checked.original);
    }
  }
}

void AttributeChecker::RegisterDerivative(CheckedAttribute& checked, const ModuleScope& module) {
  std::vector<const CheckedAttribute*>& registered = derivatives_[{checked.original, &module}];
  const auto duplicate = std::ranges::find_if(registered, [&](const CheckedAttribute* other) {
    return other->kind == checked.kind && std::ranges::equal(other->wrt, checked.wrt);
  });
  if (duplicate == registered.end()) return registered.push_back(&checked);
  AttributeCheck check(sema_, checked);
  Diagnostic diagnostic = Diagnose<Code::kDuplicateDerivative>(
      check.GetAttributeLocation(), GetFullName(*checked.original), GetKindName(checked.kind),
      PrintQuotedWrt(checked));
  diagnostic.notes.push_back(MakePreviousAttributeNote(**duplicate));
  check.Reject(std::move(diagnostic));
}

bool AttributeChecker::HasFailedDerivative(const Function& original, ModuleScope& module) {
  const auto has_failed_in = [&](const Decl* owner) {
    const GroupKey key(original.decl->name, owner);
    CheckDerivatives(module, nullptr, key, std::nullopt);
    return !failed_.empty() && (failed_.contains({&module, key, &original}) ||
                                failed_.contains({&module, key, nullptr}));
  };
  // A derivative of a member may have been declared at file scope by mistake.
  return has_failed_in(original.owner) || has_failed_in(nullptr);
}

List<const CheckedAttribute*> AttributeChecker::GetDerivatives(const Function& original,
                                                               ModuleScope& module) {
  const ParsedFile* embedded_file = nullptr;
  if (module.embedded != nullptr) {
    embedded_file = sema_.nominals.FindLibraryFile(module, original.owner, original.decl->name);
    if (embedded_file == nullptr) return {};
  }
  CheckDerivatives(module, embedded_file, {original.decl->name, original.owner},
                   original.declared_parameters().size());
  const auto found = derivatives_.find({&original, &module});
  return found == derivatives_.end() ? List<const CheckedAttribute*>() : found->second;
}

List<ModuleScope*> AttributeChecker::FindModulesWithDerivativesNamed(Name name) {
  const List<ModuleScope*> sources = sema_.modules.sources();
  if (sources.size() <= kMaxLinearSearchModules) return sources;
  if (!sources_by_name_) {
    sources_by_name_.emplace();
    for (ModuleScope* module : sources) {
      ForEachDerivative(module->input->files, [&](const Decl&, const Attribute& attribute) {
        auto& modules = (*sources_by_name_)[attribute.arguments->original.name];
        if (modules.empty() || modules.back() != module) modules.push_back(module);
      });
    }
  }
  const auto found = sources_by_name_->find(name);
  return found == sources_by_name_->end() ? List<ModuleScope*>() : found->second;
}

std::vector<const CheckedAttribute*> AttributeChecker::GetImportedDerivatives(
    const Function& original, const ModuleScope& from_module) {
  // An imported module cannot declare a derivative of its importer's function.
  if (&sema_.modules.GetParentModule(*original.decl) == &from_module) return {};
  std::vector<const CheckedAttribute*> found;
  for (const List<ModuleScope*> modules :
       {sema_.modules.embedded(), FindModulesWithDerivativesNamed(original.decl->name)}) {
    for (ModuleScope* module : modules) {
      if (module != &from_module && sema_.modules.ImportsTransitively(from_module, *module))
        std::ranges::copy(GetDerivatives(original, *module), std::back_inserter(found));
    }
  }
  return found;
}

}  // namespace derivcheck
