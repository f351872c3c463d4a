#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_ATTRIBUTE_CHECKER_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_ATTRIBUTE_CHECKER_H_

#include <deque>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/node_hash_map.h"
#include "ast/checked_attribute.h"
#include "base/hash.h"
#include "typecheck/autodiff/class_parameters.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

inline bool IsDifferentiationAttribute(const Attribute& attribute) {
  return attribute.arguments != nullptr;
}

// Checks each differentiation attribute on demand, and caches the result.
class AttributeChecker {
 public:
  AttributeChecker(Sema& sema, ClassWriteQuery class_write_query)
      : sema_(sema), class_write_query_(std::move(class_write_query)) {}

  const ClassWriteQuery& class_write_query() const { return class_write_query_; }

  // `attribute` must be attached to `attached_decl` and satisfy IsDifferentiationAttribute().
  const CheckedAttribute& GetCheckedAttribute(const Decl& attached_decl,
                                              const Attribute& attribute);

  // The `@differentiable` attributes that apply to `function`, including invalid and unverified
  // ones.
  std::vector<const CheckedAttribute*> GetDifferentiableAttributes(const Function& function);
  // The valid `@derivative` attributes of `original` that `module` declares.
  List<const CheckedAttribute*> GetDerivatives(const Function& original, ModuleScope& module);
  // The valid `@derivative` attributes of `original` in the transitive imports of `from_module`.
  std::vector<const CheckedAttribute*> GetImportedDerivatives(const Function& original,
                                                              const ModuleScope& from_module);

  // Whether the source module `module` has an invalid or unverified `@derivative` whose original
  // may be `original`.
  bool HasFailedDerivative(const Function& original, ModuleScope& module);

 private:
  struct AttributeUse {
    const Decl* attached_decl;
    const Attribute* attribute;
    bool is_checked = false;

    size_t arity() const { return attached_decl->params.size(); }
  };
  // An original's name, and the type of which it and its derivatives are members, if any.
  using GroupKey = std::pair<Name, const Decl*>;
  // The attributes of one module that share a GroupKey. Only attributes on functions of equal arity
  // can have the same original.
  struct NameGroup {
    absl::InlinedVector<AttributeUse, 1> uses;  // By arity, and then in the compiler's order.
    bool is_checked = false;                    // For every arity.
  };

  CheckedAttribute& Check(const Decl& attached_decl, const Attribute& attribute,
                          AccessorKind accessor = AccessorKind::kNone);
  void CheckDifferentiables(const Decl& decl);
  NameGroup* FindGroup(ModuleScope& module, const ParsedFile* embedded_file, GroupKey key);
  // With no `arity`, it checks the whole group.
  void CheckDerivatives(ModuleScope& module, const ParsedFile* embedded_file, GroupKey key,
                        std::optional<size_t> arity);
  GroupKey GetGroupKey(const Decl& attached_decl, const Attribute& attribute);
  // The source modules that have a `@derivative` whose original is called `name`, in program order.
  List<ModuleScope*> FindModulesWithDerivativesNamed(Name name);
  void RegisterDerivative(CheckedAttribute& checked, const ModuleScope& module);

  Sema& sema_;
  ClassWriteQuery class_write_query_;
  std::deque<CheckedAttribute> storage_;
  FastHashMap<std::pair<const Decl*, const Attribute*>, CheckedAttribute*> checked_;
  // Keyed by ModuleScope, or by ParsedFile for an embedded module.
  absl::node_hash_map<const void*, absl::flat_hash_map<GroupKey, NameGroup>> groups_;
  absl::node_hash_map<std::pair<const Function*, const ModuleScope*>,
                      std::vector<const CheckedAttribute*>>
      derivatives_;
  std::optional<absl::flat_hash_map<Name, absl::InlinedVector<ModuleScope*, 1>>> sources_by_name_;
  // The function is null if the check failed before it resolved the original.
  absl::flat_hash_set<std::tuple<const ModuleScope*, GroupKey, const Function*>> failed_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_ATTRIBUTE_CHECKER_H_
