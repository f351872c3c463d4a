#ifndef DERIVCHECK_TYPECHECK_HAZARDS_HAZARD_CANDIDATE_INDEX_H_
#define DERIVCHECK_TYPECHECK_HAZARDS_HAZARD_CANDIDATE_INDEX_H_

#include <optional>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "ast/function.h"

namespace derivcheck {

// Tables of the whole program that the checks of declarations need. Each is built on first use.
struct HazardCandidateIndex {
  // For each function, the first inlinable differentiated function of its module that calls it.
  std::optional<absl::flat_hash_map<const Function*, const Decl*>> inlinable_callers;
  // The names of the aliases of differentiable function types.
  std::optional<absl::flat_hash_set<Name>> function_aliases;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_HAZARDS_HAZARD_CANDIDATE_INDEX_H_
