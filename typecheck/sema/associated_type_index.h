#ifndef DERIVCHECK_TYPECHECK_SEMA_ASSOCIATED_TYPE_INDEX_H_
#define DERIVCHECK_TYPECHECK_SEMA_ASSOCIATED_TYPE_INDEX_H_

#include <list>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ast/generic_signature.h"
#include "typecheck/evaluator/request_cache.h"

namespace derivcheck {

struct Sema;

// Finds the parts of a protocol that reference an associated type, so that inferring all the
// associated types of a large protocol takes linear time.
class AssociatedTypeIndex {
 public:
  explicit AssociatedTypeIndex(Sema& sema);

  // Each returns a superset of the elements that reference `Self.name`, in their original order.
  List<const Decl*> FindReferencingMembers(const Decl& protocol, Name name);
  List<Requirement> FindReferencingRequirements(const Decl& protocol, Name name);

 private:
  struct References {
    std::vector<const Decl*> members;
    std::vector<Requirement> requirements;
  };
  using ReferencesByName = absl::flat_hash_map<Name, References>;

  // Null if `protocol` has no index.
  const References* FindReferences(const Decl& protocol, Name name);
  ReferencesByName BuildIndex(const Decl& protocol);

  Sema& sema_;
  RequestCache<const Decl*, const ReferencesByName*, CyclePolicy::kPlaceholderResult> indexes_;
  std::list<ReferencesByName> index_storage_;
  References no_references_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_ASSOCIATED_TYPE_INDEX_H_
