#ifndef DERIVCHECK_TYPECHECK_SEMA_NAME_LOOKUP_H_
#define DERIVCHECK_TYPECHECK_SEMA_NAME_LOOKUP_H_

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "ast/type.h"
#include "typecheck/evaluator/request_cache.h"
#include "typecheck/sema/module_table.h"
#include "typecheck/sema/tangent_derivation_order.h"

namespace derivcheck {

struct Sema;

// The result of looking up a type name. At most one of `decl` and `param` is set.
struct TypeLookupResult {
  const Decl* decl = nullptr;
  Type param = nullptr;
  // The enclosing type or extension in which `decl` was found, if it is a member.
  const Decl* enclosing_context = nullptr;

  bool empty() const { return decl == nullptr && param == nullptr; }
};

// Finds declarations by name.
class NameLookup {
 public:
  explicit NameLookup(Sema& sema);

  // The type that `name` refers to in `from`. If `is_in_header`, the members of `from` are not in
  // scope. `offset` is the position of the reference, and defaults to the start of `from`.
  TypeLookupResult LookupUnqualifiedType(Name name, const Decl& from, bool is_in_header,
                                         std::optional<uint32_t> offset = std::nullopt);
  // A member type of `nominal`, of one of its superclasses or of one of its protocols.
  const Decl* LookupMemberType(const Decl& nominal, Name name, const Decl& from);
  const Decl* LookupTopLevelType(List<ModuleScope*> modules, HashedName name, const Decl& from);
  // The generic parameter `name` of `nominal` or of an enclosing type, or null.
  Type FindEnclosingGenericParam(const Decl& nominal, Name name);
  // The module that `name` refers to in `from`, or null.
  ModuleScope* FindModule(Name name, const Decl& from);

  // The member types called `name` in the first lookup context that has any, regardless of access.
  List<const Decl*> LookupMemberTypes(const Decl& nominal, Name name);

  // `nominal`, its superclasses and all their protocols, in member lookup order.
  List<const Decl*> GetLookupContexts(const Decl& nominal);

  // The members called `name` of all GetLookupContexts(), in that order, as one or more lists.
  absl::InlinedVector<List<const Decl*>, 4> LookupMembers(const Decl& nominal, HashedName name);
  // The local declarations called `name` in the body or block `scope`.
  List<const Decl*> LookupLocals(const Decl& scope, Name name);

  // Why one of `modules` may have a top-level `name` that lookup does not find, or null.
  const Unknown* FindHiddenTopLevelReason(List<ModuleScope*> modules, Name name);

  void ClearCache();
  void ClearOffsets(const ParsedFile& file) { derivation_order_.ClearOffsets(file); }

 private:
  const Decl* LookupContextMemberType(Name name, const Decl& context, const Decl& from);
  const Decl* SelectMemberType(List<const Decl*> members, const Decl& from);
  Name FindTopLevelMacroName(const ModuleScope& module);
  bool IsUnmodelled(const stdlib::Module& module, Name name);
  Type FindGenericParam(const Decl& decl, Name name);

  Sema& sema_;
  TangentDerivationOrder derivation_order_;
  RequestCache<std::pair<const Decl*, Name>, List<const Decl*>, CyclePolicy::kPlaceholderResult>
      member_types_;
  RequestCache<const Decl*, List<const Decl*>, CyclePolicy::kPlaceholderResult> lookup_contexts_;
  // The members of each long list from GetLookupContexts(), by the address of the list.
  absl::flat_hash_map<const void*, NameIndex> inherited_members_;
  absl::flat_hash_map<const Decl*, NameIndex> locals_;
  absl::flat_hash_map<const ModuleScope*, Name> top_level_macros_;
  absl::flat_hash_map<std::pair<const stdlib::Module*, Name>, bool> is_unmodelled_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_NAME_LOOKUP_H_
