#include "typecheck/autodiff/conformance_checker.h"

#include <algorithm>

#include "typecheck/autodiff/wrt_set.h"
#include "typecheck/sema/access.h"

namespace derivcheck {

List<CheckedConformance> ConformanceChecker::GetCheckedConformances(const Decl& context) {
  if (context.Has(DeclFlag::kHasParseError) || context.Has(Modifier::kUnavailable)) return {};
  const auto [slot, is_new] = declared_.try_emplace(&context);
  if (is_new) {
    for (const Decl* protocol : GetDeclaredProtocols(sema_, context))
      slot->second.push_back(
          {protocol, ResolveWitnesses(sema_, attributes_, *this, context, *protocol)});
  }
  return slot->second;
}

void ConformanceChecker::CollectInheritedAttributes(const Decl& context) {
  for (const Decl* protocol : GetDeclaredProtocols(sema_, context)) {
    for (const Decl* member : protocol->members) {
      if (!MayRequireAttribute(*member)) continue;
      for (const Witness& witness : FindWitnesses(sema_, context, *member)) {
        for (const CheckedAttribute* required :
             GetInheritableAttributes(sema_.functions.GetFunction(*member), *witness.function)) {
          inherited_[witness.function].push_back({&context, required});
        }
      }
    }
  }
}

std::vector<const CheckedAttribute*> ConformanceChecker::GetInheritableAttributes(
    const Function& requirement, const Function& witness) {
  const std::vector<const CheckedAttribute*> own_attributes =
      attributes_.GetDifferentiableAttributes(witness);
  const bool is_public = GetFormalAccess(sema_, witness) >= Access::kPublic;
  std::vector<const CheckedAttribute*> inheritable =
      attributes_.GetDifferentiableAttributes(requirement);
  std::erase_if(inheritable, [&](const CheckedAttribute* required) {
    const auto covers = [&](const CheckedAttribute* each) {
      return each->is_valid() && !each->syntax->arguments->has_where &&
             IsSuperset(each->wrt, required->wrt);
    };
    return !required->is_valid() || (is_public && std::ranges::none_of(own_attributes, covers));
  });
  return inheritable;
}

std::vector<const CheckedAttribute*> ConformanceChecker::GetAttributesInheritedBefore(
    const Function& function, const Decl& decl_context) {
  const ModuleScope& defining_module = sema_.modules.GetParentModule(*function.decl);
  if (defining_module.input == nullptr) return {};
  if (!file_order_.contains(function.decl->file)) {
    for (const ParsedFile* file : defining_module.input->files) {
      file_order_.emplace(file, file_order_.size());
      for (const Decl* context : file->inheriting_decls) CollectInheritedAttributes(*context);
    }
  }
  const auto found = inherited_.find(&function);
  if (found == inherited_.end()) return {};
  // A type's conformances are checked after its members, and a module before its clients.
  const auto get_check_order = [&](const Decl& decl) {
    return std::pair(file_order_.at(decl.file), decl.span.end);
  };
  const bool is_client = &sema_.modules.GetParentModule(decl_context) != &defining_module;
  std::vector<const CheckedAttribute*> attributes;
  for (const auto& [context, required] : found->second) {
    if (&sema_.modules.GetParentModule(*context) != &defining_module ||
        std::ranges::find(attributes, required) != attributes.end())
      continue;
    if (is_client || get_check_order(*context) < get_check_order(decl_context))
      attributes.push_back(required);
  }
  return attributes;
}

}  // namespace derivcheck
