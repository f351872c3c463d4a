#ifndef DERIVCHECK_TYPECHECK_INFER_VALUE_LOOKUP_H_
#define DERIVCHECK_TYPECHECK_INFER_VALUE_LOOKUP_H_

#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "base/hash.h"
#include "typecheck/infer/type_relations.h"
#include "typecheck/sema/module_table.h"

namespace derivcheck {

// A declaration that a name may refer to.
struct OverloadChoice {
  const Decl* decl = nullptr;
  Type base_type = nullptr;  // In which it was found; null for a non-member.

  friend bool operator==(const OverloadChoice&, const OverloadChoice&) = default;
  template <typename H>
  friend H AbslHashValue(H state, const OverloadChoice& choice) {
    return H::combine(std::move(state), choice.decl, choice.base_type);
  }
};

// All that one name refers to in one scope. The lists are interned, so `data()` identifies each.
struct OverloadSet {
  // Functions, initializers, subscripts, and enum cases with a payload.
  List<OverloadChoice> functions;
  List<OverloadChoice> values;  // Variables, and the other enum cases.
  bool has_type = false;
  // Some member is `private` or `fileprivate`, so the set depends on where the name is used.
  bool is_context_dependent = false;
  // Set if the toolchain has a declaration of this name that the embedded library lacks.
  const Unknown* incomplete_reason = nullptr;

  bool empty() const { return functions.empty() && values.empty() && !has_type; }
};

// Finds the accessible declarations that a name in an expression refers to.
class ValueLookup {
 public:
  explicit ValueLookup(Sema& sema) : sema_(sema) {}

  // The declarations at file scope of the modules that the file of `from` imports.
  const OverloadSet& LookupTopLevel(Name name, const Decl& from);
  // Those of `module` and its re-exports, as in `Swift.max`.
  const OverloadSet& LookupInModule(ModuleScope& module, Name name, const Decl& from);
  // The static or instance members of the reduced type `base`, inherited and derived ones included.
  // Initializers, operators and enum cases are static.
  const OverloadSet& LookupQualified(TypeRelations& relations, Type base, Name name, bool is_static,
                                     const Decl& from);

  // Why `base` may have a member `name` that LookupQualified() did not find, or null.
  const Unknown* FindHiddenMemberReason(TypeRelations& relations, Type base, Name name);

 private:
  using MemberKey = std::tuple<const GenericEnvironment*, Type, Name, bool>;

  const OverloadSet& CollectTopLevel(List<ModuleScope*> modules, Name name, const Decl& from);
  const OverloadSet& CollectMembers(TypeRelations& relations, Type base, Name name, bool is_static,
                                    const Decl& from);
  std::vector<const Decl*> GetLookupContexts(TypeRelations& relations, Type base);
  OverloadSet& MakeOverloadSet(const std::vector<const Decl*>& decls, Type base, Type class_base);
  List<OverloadChoice> Intern(const std::vector<OverloadChoice>& choices);

  Sema& sema_;
  FastHashMap<std::pair<const ParsedFile*, Name>, const OverloadSet*> top_level_;
  FastHashMap<MemberKey, const OverloadSet*> members_;
  // By the set in `members_`, and by the enclosing type or else the file of the use.
  absl::flat_hash_map<std::pair<const OverloadSet*, const void*>, const OverloadSet*> by_context_;
  absl::flat_hash_set<absl::Span<const OverloadChoice>> choice_lists_;
};

// The innermost type or extension around `decl`, or null.
const Decl* FindEnclosingTypeContext(const Decl& decl);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_VALUE_LOOKUP_H_
