#ifndef DERIVCHECK_TYPECHECK_INFER_CHOICE_INDEX_H_
#define DERIVCHECK_TYPECHECK_INFER_CHOICE_INDEX_H_

#include <cstdint>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "typecheck/infer/argument_matching.h"
#include "typecheck/infer/value_lookup.h"

namespace derivcheck {

// Narrows long lists of overloads, so that n calls of a name with n overloads take linear time. A
// choice is indexed by its first label, and by its first parameter whose type is a struct of the
// program: no other type converts to that.
class ChoiceIndex {
 public:
  // A shorter list is faster to try in full.
  static constexpr size_t kMinChoices = 128;

  explicit ChoiceIndex(Sema& sema) : sema_(sema) {}

  // The elements of the interned list `choices` that may accept `arguments`, in order.
  std::vector<OverloadChoice> FindCandidates(List<OverloadChoice> choices,
                                             const ArgumentList& arguments);

 private:
  // The first label, the index of a parameter, and its struct, or null for any struct.
  using Key = std::tuple<Name, uint32_t, const Decl*>;
  struct Buckets {
    std::vector<uint32_t> unindexed;
    absl::flat_hash_map<Key, std::vector<uint32_t>> by_key;
  };

  void AddChoice(const Decl& decl, uint32_t choice_index, Buckets& buckets);

  Sema& sema_;
  absl::node_hash_map<const OverloadChoice*, Buckets> lists_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_CHOICE_INDEX_H_
